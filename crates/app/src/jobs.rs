//! Long work for a request: it waits its turn, shows its progress or a draft of its answer, and can be cancelled.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use itertools::Itertools;
use ringside_engine::odds::{Effort, Halt};
use ringside_engine::{GuildId, UserId};
use ringside_message::figures::{bar, rounded_percent};
use ringside_message::{Markup, Post, Route};
use tokio::sync::{Notify, watch};

use crate::queue::{Lane, Ticket};
use crate::route::AppRoute;
use crate::{Answer, Audience, Denial, Error, Request};

const REDRAW: Duration = Duration::from_millis(2_500);
/// Work that ends sooner than this shows nothing before its answer.
const FIRST_DRAFT: Duration = Duration::from_millis(500);
/// How often a job looks at how many others are waiting.
const CROWDING_CHECK: Duration = Duration::from_millis(250);

/// The channel on which a long job publishes its answer so far.
pub struct DraftSender(watch::Sender<Option<Post>>);

impl DraftSender {
    pub fn show(&self, draft: Post) {
        self.0.send_replace(Some(draft));
    }
}

struct Job {
    guild: GuildId,
    owner: UserId,
    lane: Lane,
    effort: Effort,
    /// It takes a job that has not begun out of the queue.
    cancelled: Notify,
}

/// A job in a list.
pub struct ListedJob {
    pub id: u64,
    pub owner: UserId,
    pub lane: Lane,
    pub has_begun: bool,
}

/// The long jobs that are waiting or running, by the ids of their requests.
#[derive(Default)]
pub struct Jobs(Mutex<HashMap<u64, Weak<Job>>>);

impl Jobs {
    fn live(&self) -> MutexGuard<'_, HashMap<u64, Weak<Job>>> {
        let mut jobs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        jobs.retain(|_, job| job.strong_count() > 0);
        jobs
    }

    /// The oldest first.
    pub fn of_guild(&self, guild: GuildId) -> Vec<ListedJob> {
        let listed = |(&id, job): (&u64, &Weak<Job>)| {
            let job = job.upgrade().filter(|job| job.guild == guild)?;
            Some(ListedJob { id, owner: job.owner, lane: job.lane, has_begun: job.effort.progress().is_some() })
        };
        self.live().iter().filter_map(listed).sorted_by_key(|job| job.id).collect()
    }
}

impl Request<'_> {
    /// Work that is too short to show its progress.
    pub(crate) async fn queued<T: Send + 'static>(
        self,
        lane: Lane,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        self.in_turn(&self.app.queue.join(lane, self.guild()?, self.caller().id)?, work).await
    }

    async fn in_turn<T: Send + 'static>(
        self,
        ticket: &Ticket<'_>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let _turn = ticket.turn().await;
        Ok(self.app.work(|| rayon::ThreadPoolBuilder::new().build().map(|pool| pool.install(work))).await??)
    }

    /// Defers the reply unless the queue is full, and shows the progress or the latest draft in it until the work is done.
    pub(crate) async fn run_job<T: Send + 'static>(
        self,
        lane: Lane,
        audience: Audience,
        effort: Effort,
        work: impl FnOnce(&Effort, &DraftSender) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let ticket = self.app.queue.join(lane, self.guild()?, self.caller().id)?;
        self.defer(audience).await?;
        self.run_job_in(ticket, effort, work).await
    }

    /// The same, for a request that has its place in the queue and has deferred its reply.
    pub(crate) async fn run_job_in<T: Send + 'static>(
        self,
        ticket: Ticket<'_>,
        effort: Effort,
        work: impl FnOnce(&Effort, &DraftSender) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let (guild, owner, lane) = (self.guild()?, self.caller().id, ticket.lane);
        let id = self.responder.id();
        let job = Arc::new(Job { guild, owner, lane, effort, cancelled: Notify::new() });
        self.app.jobs.live().insert(id, Arc::downgrade(&job));
        let (own, (drafts, mut latest)) = (Arc::clone(&job), watch::channel(None));
        let work = move || work(&own.effort, &DraftSender(drafts));
        let share_time = async {
            loop {
                if job.effort.progress().is_some() {
                    job.effort.divide_time(ticket.crowding());
                }
                tokio::time::sleep(CROWDING_CHECK).await;
            }
        };
        let mut work = pin!(async {
            tokio::select! {
                done = self.in_turn(&ticket, work) => done?,
                never = share_time => never,
                () = job.cancelled.notified() => Err(Error::refused(Halt::Cancelled)),
                () = self.app.closing.cancelled() => {
                    job.effort.cancel();
                    Err(Error::Closing)
                }
            }
        });
        let mut has_shown_draft = false;
        loop {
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
            let progress = draft.unwrap_or_else(|| Post::text(progress_bar(job.effort.progress())));
            let progress = progress.and(AppRoute::Cancel(id).button("Cancel"));
            // An edit that was dropped halfway could still land after the answer, so it is seen through.
            let mut edit = pin!(self.responder.send(Answer::Progress(progress)));
            tokio::select! {
                _ = &mut edit => {}
                done = &mut work => break (done, edit.await).0,
            }
        }
    }

    /// The job itself then says that it was cancelled.
    pub(crate) fn cancel(self, id: u64) -> Result<Answer, Error> {
        let job = self.app.jobs.live().get(&id).and_then(Weak::upgrade).filter(|job| Some(job.guild) == self.guild);
        let job = job.ok_or(Denial::JobGone)?;
        if !self.caller().may_change([job.owner]) {
            return Err(Denial::NotYourJob.into());
        }
        job.effort.cancel();
        job.cancelled.notify_one();
        Ok(Answer::Acknowledge)
    }
}

/// With no share, the work is waiting its turn.
fn progress_bar(share: Option<f64>) -> String {
    match share {
        Some(share) => format!("⏳ {} {}", Markup::Markdown.mono(&bar(share)), rounded_percent(share, 0)),
        None => "⏳ Waiting for other requests.".into(),
    }
}
