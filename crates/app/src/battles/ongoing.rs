//! What a guild has going on: battles, replays and queued work. Any of it can be ended from anywhere.

use itertools::Itertools;
use ringside_engine::{BattleId, Caller, ChannelId};
use ringside_message::{Markup, Menu, Page, Post, Route, RouteMenu, clip};
use ringside_referee::{Interruption, Order};
use ringside_store::{GuildTransaction, ListedBattle, Thread};

use super::threads::home_channel;
use crate::jobs::ListedJob;
use crate::queue::Lane;
use crate::route::AppRoute;
use crate::{Answer, Denial, Error, Request, outbox};

const TITLE_LIMIT: usize = 40;

/// A thread in which a battle is open or being told.
struct BusyThread {
    thread: Thread,
    battle: ListedBattle,
    /// Whether its sides may be named where the list is asked for.
    is_named: bool,
}

impl BusyThread {
    /// In plain text.
    fn title(&self) -> String {
        let ListedBattle { number, headline, .. } = &self.battle;
        let teams = headline.teams.iter().filter(|team| !team.is_empty()).join(" vs ");
        let title =
            if teams.is_empty() || !self.is_named { headline.rules.to_string() } else { clip(&teams, TITLE_LIMIT) };
        format!("#{} {title}", number.0)
    }

    fn state(&self) -> &'static str {
        match (self.battle.headline.is_open, self.thread.is_stalled) {
            (false, _) => "being told",
            (true, true) => "held up",
            (true, false) => "open",
        }
    }
}

/// A guild's busy threads and long jobs, as one member sees them.
pub(super) struct Ongoing {
    caller: Caller,
    threads: Vec<BusyThread>,
    jobs: Vec<ListedJob>,
}

fn busy_threads(guild: &GuildTransaction, asked_in: ChannelId) -> Result<Vec<BusyThread>, Error> {
    let home = home_channel(guild, asked_in)?;
    let mut threads = Vec::new();
    for thread in guild.busy_threads()? {
        threads.extend(guild.listed_battle(thread.battle)?.map(|battle| BusyThread {
            thread,
            is_named: battle.may_be_shown_in(home),
            battle,
        }));
    }
    threads.sort_by_key(|busy| busy.battle.number);
    Ok(threads)
}

fn job_title(job: &ListedJob) -> String {
    let kind = match job.lane {
        Lane::Study => "Advice or a bracket",
        Lane::Pictures => "Screenshots",
        _ => "Odds",
    };
    format!("{kind}, {}", if job.has_begun { "running" } else { "waiting" })
}

impl Ongoing {
    /// A member learns nothing of what others have asked in private.
    pub async fn read(request: Request<'_>) -> Result<Self, Error> {
        let caller = request.caller();
        let here = request.channel;
        let threads = request.transact(move |access| busy_threads(access.guild, here)).await?;
        let mut jobs = request.app.jobs.of_guild(request.guild()?);
        jobs.retain(|job| caller.may_change([job.owner]));
        Ok(Self { caller, threads, jobs })
    }

    pub fn is_empty(&self) -> bool {
        self.threads.is_empty() && self.jobs.is_empty()
    }

    pub fn list(&self, markup: Markup, page: &mut Page) {
        for busy in &self.threads {
            let opener = busy.thread.opened_by.map(|user| format!(" · {}", markup.person(user))).unwrap_or_default();
            page.line(format!(
                "{} · {} in <#{}>{opener}",
                markup.text(&busy.title()),
                busy.state(),
                busy.thread.channel.0
            ));
        }
        for job in &self.jobs {
            page.line(format!("{} · {}", job_title(job), markup.person(job.owner)));
        }
    }

    pub fn menus(&self) -> Vec<Menu> {
        let own = self.threads.iter().filter(|busy| self.caller.may_change(busy.thread.opened_by));
        let threads = own.map(|busy| {
            [AppRoute::AskEnd(busy.thread.channel, busy.thread.battle).id(), busy.title(), busy.state().to_owned()]
        });
        let jobs = self.jobs.iter().map(|job| [AppRoute::Dequeue(job.id).id(), job_title(job), String::new()]);
        let menus = [
            Menu::new(RouteMenu { menu: 0 }, "End a battle or a replay", threads),
            Menu::new(RouteMenu { menu: 1 }, "Cancel some work", jobs),
        ];
        menus.into_iter().filter(|menu| !menu.options.is_empty()).collect()
    }
}

async fn own_thread(request: Request<'_>, channel: ChannelId, battle: BattleId) -> Result<BusyThread, Error> {
    let here = request.channel;
    let threads = request.transact(move |access| busy_threads(access.guild, here)).await?;
    let busy = threads.into_iter().find(|busy| (busy.thread.channel, busy.thread.battle) == (channel, battle));
    let busy = busy.ok_or(Denial::ThreadIdle)?;
    if request.caller().may_change(busy.thread.opened_by) { Ok(busy) } else { Err(Denial::NotYourThread.into()) }
}

pub async fn ask_to_end(request: Request<'_>, channel: ChannelId, battle: BattleId) -> Result<Answer, Error> {
    let busy = own_thread(request, channel, battle).await?;
    let title = Markup::Markdown.bold(&busy.title());
    let (question, label) = if busy.battle.headline.is_open {
        (format!("End {title} in <#{}> with no winner? It cannot be undone.", channel.0), "End it")
    } else {
        (format!("Stop telling {title} in <#{}>? It stays in the history.", channel.0), "Stop it")
    };
    Ok(Answer::private(Post::text(question).and(AppRoute::End(channel, battle).button(label))))
}

pub async fn end(request: Request<'_>, channel: ChannelId, battle: BattleId) -> Result<Answer, Error> {
    let busy = own_thread(request, channel, battle).await?;
    if busy.battle.headline.is_open {
        request.give_order(Some(battle), Order::End(None)).await?;
    } else {
        let is_own = |thread: &Thread| thread.channel == channel;
        outbox::interrupt_all(request.app, request.guild()?, is_own, Interruption::Loss).await?;
    }
    Ok(Answer::Update(Post::text(format!("Ended {}.", Markup::Markdown.bold(&busy.title())))))
}

pub fn dequeue(request: Request<'_>, job: u64) -> Result<Answer, Error> {
    request.cancel(job).map(|_| Answer::private(Post::text("Cancelled.")))
}
