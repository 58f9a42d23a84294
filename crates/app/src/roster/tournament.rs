//! Follows a saved bracket: its results as they are tapped in, and one team's path through it.

use itertools::Itertools;
use ringside_engine::ItemId;
use ringside_engine::odds::{Effort, USUAL_TIME};
use ringside_engine::stored::{ItemKind, SavedItem};
use ringside_message::{Post, Route};
use ringside_referee::MatchRequest;
use ringside_roster::advice::AdviceRequest;
use ringside_roster::bracket::{BracketForecast, Entrant, SavedBracket};
use ringside_roster::options;
use ringside_roster::roster::Roster;
use ringside_roster::route::{BracketStep, RosterRoute};
use ringside_roster::view::bracket::{self as view, controls};

use crate::access::Access;
use crate::queue::{Busy, Lane};
use crate::{Answer, Audience, Denial, Error, Request, odds, reports};

/// The fights that a path adds, against the team's likely opponents.
const PATH_FIGHTS: u32 = 6_000;
const RECORDED: &str = "Recorded. I am still at work, so tap Refresh if the chances do not follow in a moment.";

impl Access<'_> {
    fn bracket(&self, id: ItemId) -> Result<(SavedItem, SavedBracket), Error> {
        self.admit()?;
        let item = Some(self.item(id)?).filter(|item| item.kind == ItemKind::BRACKET).ok_or(Denial::ItemGone)?;
        Ok((item.clone(), item.read()?))
    }

    fn change_bracket(
        &self,
        id: ItemId,
        change: impl FnOnce(&mut SavedBracket) -> Result<(), Error>,
    ) -> Result<SavedBracket, Error> {
        let (_, mut bracket) = self.bracket(id)?;
        let item = self.own_item(id)?;
        change(&mut bracket)?;
        self.put(SavedItem { body: SavedItem::new(ItemKind::BRACKET, "", item.owner, &bracket).body, ..item })?;
        Ok(bracket)
    }
}

async fn load(request: Request<'_>, id: ItemId) -> Result<(SavedItem, SavedBracket, Roster), Error> {
    request
        .transact(move |access| access.bracket(id).and_then(|(item, bracket)| Ok((item, bracket, access.roster()?))))
        .await
}

fn effort(bracket: &SavedBracket) -> Effort {
    Effort::new(bracket.terms.fights, Some(USUAL_TIME))
}

/// A bracket's message, with its controls.
pub(super) async fn post(
    request: Request<'_>,
    (id, name): (ItemId, String),
    own: Option<Entrant>,
    outlook: BracketForecast,
) -> Result<Post, Error> {
    let theme = request.theme().await?;
    let drawn = request.app.work(move || {
        let Post { menus, buttons, .. } = controls::results(id, &outlook.tournament.draw, own, 0);
        Post { menus, buttons, ..view::post(&outlook, &name, own, theme) }
    });
    drawn.await
}

pub(super) async fn show(request: Request<'_>, id: ItemId, audience: Audience) -> Result<Post, Error> {
    let (item, bracket, roster) = load(request, id).await?;
    let own = bracket.own;
    let job = request.run_job(Lane::Study, audience, effort(&bracket), move |effort, _| {
        Ok(bracket.tournament(&roster)?.project(effort)?)
    });
    post(request, (id, item.name), own, job.await?).await
}

/// Brings the tapped message up to date. Results that are tapped in meanwhile find the queue taken, so this sees to them.
async fn refresh(request: Request<'_>, id: ItemId) -> Result<Answer, Error> {
    loop {
        let (item, bracket, roster) = load(request, id).await?;
        let played = bracket.clone();
        let outlook = request
            .queued(Lane::Study, move || Ok::<_, Error>(played.tournament(&roster)?.project(&effort(&played))?))
            .await??;
        let post = post(request, (id, item.name), bracket.own, outlook).await?;
        if request.transact(move |access| access.bracket(id)).await?.1.has_results_of(&bracket) {
            return Ok(Answer::Revise(post));
        }
    }
}

pub(super) async fn tap(request: Request<'_>, id: ItemId, step: BracketStep) -> Result<Answer, Error> {
    let stored = async || request.transact(move |access| Ok(access.bracket(id)?.1)).await;
    let change = move |bracket: &mut SavedBracket| {
        match step {
            BracketStep::Won(winner, loser) => bracket.record([winner, loser])?,
            _ => bracket.take_back(),
        }
        Ok(())
    };
    match step {
        BracketStep::Won(..) | BracketStep::TakeBack => {
            let bracket = request.transact(move |access| access.change_bracket(id, change)).await?;
            let controls = controls::updating(controls::results(id, &bracket.outline()?, bracket.own, 0));
            request.responder.send(Answer::UpdateControls(controls)).await?;
            match refresh(request, id).await {
                Err(Error::Refused(why)) if why.is::<Busy>() => Ok(Answer::Whisper(Post::text(RECORDED))),
                refreshed => refreshed,
            }
        }
        BracketStep::Refresh => {
            stored().await?;
            request.responder.send(Answer::Acknowledge).await?;
            refresh(request, id).await
        }
        BracketStep::Matches(page) => {
            let bracket = stored().await?;
            Ok(Answer::UpdateControls(controls::results(id, &bracket.outline()?, bracket.own, page)))
        }
        BracketStep::Teams(page) => Ok(Answer::UpdateControls(Post {
            menus: vec![controls::teams(id, &stored().await?.outline()?, page)],
            ..Post::default()
        })),
        BracketStep::Share => Ok(reports::shared(request.caller().id, show(request, id, Audience::Everyone).await?)),
        BracketStep::Path(team) => path(request, id, team).await,
        BracketStep::Odds(team, other) => match_odds(request, id, [team, other]).await,
    }
}

/// The odds of one match, which lead on to Why, Watch and Real result as any others do.
async fn match_odds(request: Request<'_>, id: ItemId, pair: [Entrant; 2]) -> Result<Answer, Error> {
    let (_, bracket, roster) = load(request, id).await?;
    let terms = bracket.terms;
    let sides = request.app.work(move || {
        let teams = bracket.tournament(&roster)?.draw.teams;
        let sides = pair.into_iter().map(|team| teams.get(team.index()).map(|team| roster.text_of(team)));
        Ok::<_, Error>(sides.collect::<Option<_>>().ok_or(Denial::UnknownRoute)?)
    });
    let asked = MatchRequest { options: options::of(terms.switches), sides: sides.await?? };
    odds::odds(request, asked, terms.seed, None, Some(Audience::Caller)).await
}

/// The first team that a bracket's maker chooses is marked as theirs, if none was.
async fn path(request: Request<'_>, id: ItemId, chosen: Option<Entrant>) -> Result<Answer, Error> {
    let (item, bracket, roster) = load(request, id).await?;
    let is_maker = item.owner == request.caller().id;
    let read = request.app.work(move || bracket.tournament(&roster).map(|tournament| (tournament, bracket, roster)));
    let (tournament, bracket, roster) = read.await??;
    let menus = vec![controls::teams(id, &tournament.draw, 0)];
    let team = chosen.or(bracket.own.filter(|_| is_maker)).or(tournament.draw.own(&roster));
    let Some(team) = team.filter(|team| tournament.draw.entrants().contains(team)) else {
        return Ok(Answer::private(Post { menus, ..Post::text("Which team is yours?") }));
    };
    if is_maker && bracket.own.is_none() {
        let mark = move |bracket: &mut SavedBracket| {
            bracket.own = Some(team);
            Ok(())
        };
        request.transact(move |access| access.change_bracket(id, mark)).await?;
    }
    let job = request.run_job(Lane::Study, Audience::Caller, effort(&bracket), move |effort, _| {
        let outlook = tournament.project(effort)?;
        let path = outlook.path(team, &Effort::new(PATH_FIGHTS.min(bracket.terms.fights), Some(USUAL_TIME / 4)))?;
        let (teams, terms) = (&outlook.tournament.draw.teams, bracket.terms);
        let next = path.legs.first().and_then(|leg| leg.opponents.first()).map(|&(other, ..)| other);
        let field = path.field().into_iter().map(|other| &teams[other.index()]).collect_vec();
        let advice = (!field.is_empty())
            .then(|| AdviceRequest::for_build(&roster, &teams[team.index()], &field, terms.switches, terms.seed));
        Ok((Post::page(|markup| view::path::page(markup, &outlook, &path)), advice, next))
    });
    let (mut post, advice, next) = job.await?;
    let share = request.share_button(&post).await?;
    if let Some(other) = next {
        post = post.and(RosterRoute::Bracket(id, BracketStep::Odds(team, other)).button("Next match's odds"));
    }
    if let Some(advice) = advice {
        post =
            post.and(RosterRoute::Advise(request.keep(advice).await?).button("Advise against them").highlighted(true));
    }
    Ok(Answer::private(Post { menus, ..post }.and(share)))
}
