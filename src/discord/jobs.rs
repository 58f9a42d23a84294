//! Long work for a call: it waits its turn, shows its progress or a draft of its answer, and can be cancelled.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use ringside_engine::odds::{Effort, Halt};
use tokio::sync::{Notify, watch};

use super::Fault;
use super::call::{Audience, Call};
use super::queue::{Lane, Ticket};
use crate::forecast::Unanswered;
use crate::roster::UserId;
use crate::store::GuildId;
use crate::view::route::Route;
use crate::view::{self, Post, help};

const REDRAW: Duration = Duration::from_millis(2_500);
/// Work that ends sooner than this shows nothing before its answer.
const FIRST_DRAFT: Duration = Duration::from_millis(500);

/// The channel on which a long job publishes its answer so far.
pub struct Drafts(watch::Sender<Option<Post>>);

impl Drafts {
    pub fn show(&self, draft: Post) {
        self.0.send_replace(Some(draft));
    }
}

struct Job {
    guild: GuildId,
    owner: UserId,
    effort: Effort,
    /// It takes a job that has not begun out of the queue.
    cancelled: Notify,
}

/// The long jobs that are waiting or running, by the ids of their interactions.
#[derive(Default)]
pub struct Jobs(Mutex<HashMap<u64, Weak<Job>>>);

impl Jobs {
    fn live(&self) -> MutexGuard<'_, HashMap<u64, Weak<Job>>> {
        let mut jobs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        jobs.retain(|_, job| job.strong_count() > 0);
        jobs
    }
}

impl Call<'_> {
    /// Work that is too short to show its progress.
    pub async fn queued<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Fault> {
        self.in_turn(self.bot.queue.join(lane, self.guild()?)?, |_| work()).await
    }

    /// The work is given the lane's [crowding](Ticket::crowding) as its turn comes.
    async fn in_turn<T: Send + 'static>(
        &self,
        ticket: Ticket<'_>,
        work: impl FnOnce(u64) -> T + Send + 'static,
    ) -> Result<T, Fault> {
        let _turn = ticket.turn().await;
        let crowding = ticket.crowding();
        let work = move || work(crowding);
        Ok(self.bot.work(|_| rayon::ThreadPoolBuilder::new().build().map(|pool| pool.install(work))).await??)
    }

    /// Defers the reply unless the queue is full, and shows the progress or the latest draft in it until the work is done.
    pub async fn run_job<T: Send + 'static>(
        &self,
        lane: Lane,
        audience: Audience,
        effort: Effort,
        work: impl FnOnce(&Effort, &Drafts) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        let (ticket, id) = (self.bot.queue.join(lane, self.guild()?)?, self.interaction()?.0.get());
        self.defer(audience).await?;
        let job = Arc::new(Job { guild: self.guild()?, owner: self.caller.id, effort, cancelled: Notify::new() });
        self.bot.jobs.live().insert(id, Arc::downgrade(&job));
        let (own, (drafts, mut latest)) = (Arc::clone(&job), watch::channel(None));
        let work = move |crowding| {
            own.effort.divide_time(crowding);
            work(&own.effort, &Drafts(drafts))
        };
        let mut work = pin!(async {
            tokio::select! {
                done = self.in_turn(ticket, work) => done?,
                () = job.cancelled.notified() => Err(Unanswered::from(Halt::Cancelled).into()),
                () = self.bot.closing.cancelled() => {
                    job.effort.cancel();
                    Err(Fault::refused(Fault::Closing.apology()))
                }
            }
        });
        let mut has_shown_draft = false;
        let done = loop {
            let due = async {
                let pause = if has_shown_draft { REDRAW } else { FIRST_DRAFT };
                tokio::time::sleep(pause).await;
                // Once the work is done its drafts are closed, and only the answer is waited for.
                if let Ok(Err(_)) = tokio::time::timeout(REDRAW - pause, latest.wait_for(Option::is_some))
                    .await
                    .map(|draft| draft.map(drop))
                {
                    std::future::pending::<()>().await;
                }
            };
            tokio::select! {
                biased;
                done = &mut work => break done,
                () = due => {}
            }
            let draft = latest.borrow().clone();
            has_shown_draft = draft.is_some();
            let progress = draft.unwrap_or_else(|| Post::text(view::odds::progress(job.effort.progress())));
            let progress = progress.and(Route::Cancel(id).button("Cancel"));
            // An edit that was dropped halfway could still land after the answer, so it is seen through.
            let mut edit = pin!(self.revise(&progress));
            tokio::select! {
                _ = &mut edit => {}
                done = &mut work => break (done, edit.await).0,
            }
        };
        // The refusal takes the place of the progress.
        let why = match done {
            Ok(done) => return Ok(done),
            Err(Fault::Refused(why)) => why,
            Err(fault) => fault.apology().into(),
        };
        self.revise(&Post::text(help::refusal(&why))).await.and(Err(Fault::Told))
    }

    /// The job itself then says that it was cancelled.
    pub async fn cancel(&self, id: u64) -> Result<(), Fault> {
        let job = self.bot.jobs.live().get(&id).and_then(Weak::upgrade).filter(|job| Some(job.guild) == self.guild);
        let job = job.ok_or_else(|| Fault::refused("that work is no longer running"))?;
        if !self.caller.may_change([job.owner]) {
            return Err(Fault::refused("only whoever asked for it or a server manager can cancel it"));
        }
        job.effort.cancel();
        job.cancelled.notify_one();
        self.acknowledge().await
    }
}
