//! The taps and the form of `/team edit`.

use std::rc::Rc;

use itertools::Itertools;
use poise::serenity_prelude::{CreateActionRow, CreateInputText, CreateModal, InputTextStyle};
use ringside_arena::content::Content;
use ringside_arena::fighter::Fighter;
use ringside_arena::overlay::Overlay;
use ringside_arena::stat::Stat;
use ringside_engine::Side;
use ringside_engine::odds::{Effort, Odds, QUICK_FIGHTS, USUAL_TIME};

use super::odds::tell_details;
use super::team::{gone, own_team};
use crate::discord::call::{Audience, Call};
use crate::discord::intake::{FIELD_LIMIT, mendable};
use crate::discord::queue::Lane;
use crate::discord::{Fault, reports};
use crate::glossary::Glossary;
use crate::paste::{self, stat_line, stat_text};
use crate::roster::{Roster, SavedTeam};
use crate::store::{FormKind, Guild};
use crate::view::bench::{self, EditorCursor, Trial};
use crate::view::route::{Route, Step};
use crate::view::{Post, receipt};

const NO_OPPONENT: &str =
    "It has no opponent yet. Name one with against:, or ask /odds, and each edit shows what it is worth";

/// A team in the editor.
pub struct Bench {
    roster: Roster,
    team: SavedTeam,
    spot: EditorCursor,
    /// The slot of the spot's fighter.
    member: usize,
    sheet: Fighter,
    /// The team before the edit that has just been made, and what that did.
    edit: Option<(SavedTeam, Vec<String>)>,
}

impl Bench {
    pub fn new(roster: Roster, team: SavedTeam, spot: EditorCursor) -> Result<Self, Fault> {
        let member = team.slot_of(spot.1).ok_or_else(gone)?;
        let sheet = roster.sheet(&team.members[member].name).ok_or_else(gone)?.clone();
        Ok(Self { roster, team, spot, member, sheet, edit: None })
    }

    fn build(&self) -> Fighter {
        self.team.members[self.member].edits.on(&self.sheet)
    }

    /// `fields` are those of the form, if it is that.
    fn take(&mut self, glossary: &Glossary, step: Step, fields: &[String]) -> Result<(), Fault> {
        let (content, before, old) = (glossary.content, self.team.clone(), self.build());
        let (mut build, mut remarks) = (old.clone(), Vec::new());
        match step {
            Step::Make(change) => change.make(content, self.spot.2, &self.sheet, &mut build).map_err(Fault::refused)?,
            Step::Stats => {
                let labels = Stat::CORE.map(|stat| format!("{}: ", stat.label())).into_iter().chain([String::new()]);
                let text = labels.zip(fields).map(|(label, value)| label + value).join("\n");
                let (amended, notes) = paste::amend(&text, &old, glossary).map_err(Fault::refused)?;
                (build, remarks) = (amended, receipt::remarks(&notes).collect());
            }
            _ => build = self.sheet.clone(),
        }
        self.team.members[self.member].edits = Overlay::between(&self.sheet, &build);
        let news = if step == Step::ResetAll {
            self.team = self.team.unedited();
            vec!["Every edit is taken back.".to_owned()]
        } else {
            let changes =
                bench::edit(content, &old, &build).into_iter().pad_using(1, |_| "Nothing has changed.".to_owned());
            changes.chain(remarks).collect()
        };
        self.edit = Some((before, news));
        Ok(())
    }

    fn controls(&self, content: &Content, page: Option<usize>) -> Post {
        bench::controls(content, &self.roster.field(&self.team), (&self.sheet, &self.build()), self.spot, page)
    }

    fn trial(&self, content: &'static Content) -> Result<Trial, String> {
        let question = self.roster.rematch(&self.team).ok_or(NO_OPPONENT)?;
        let unplayable = |why: &dyn std::fmt::Display| {
            format!("Its last match cannot be played: {why}. Name an opponent with against:.")
        };
        let question = question.map_err(|why| unplayable(&why))?;
        let builds = [Some(self.team.clone()), Some(self.team.unedited()), self.edit.clone().map(|(before, _)| before)];
        let teams = builds.iter().flatten().map(|team| self.roster.field(team)).collect_vec();
        let (effort, estimator) =
            (Effort::new(teams.len() as u32 * QUICK_FIGHTS, Some(USUAL_TIME)), self.roster.estimator(content));
        let mut played: Vec<Rc<Odds<()>>> = Vec::new();
        for team in &teams {
            let mut build = question.clone();
            build.setup.teams[0] = team.clone();
            let known =
                teams.iter().zip(&played).find(|(earlier, _)| *earlier == team).map(|(_, odds)| Ok(Rc::clone(odds)));
            played.push(
                known
                    .unwrap_or_else(|| build.wins(&build.worlds(&estimator)?, &effort).map(Rc::new))
                    .map_err(|why| unplayable(&why))?,
            );
        }
        let shift = |before: &Rc<Odds<()>>| played[0].shift_from(before);
        let (question, fights) = (question.answered(&played[0]), played[0].fights);
        Ok(Trial {
            fights,
            spread: played[0].spread(Side(0)),
            last_edit: played.get(2).map(shift),
            all_edits: shift(&played[1]),
            question,
        })
    }

    /// Plays the trial, and returns its page and the controls. Its odds are kept like any others.
    async fn report(self, call: &Call<'_>) -> Result<(Post, Post), Fault> {
        let content = call.bot.glossary.content;
        let (page, controls, trial) = call
            .queued(Lane::Odds, move || {
                let (team, trial) = (self.roster.field(&self.team), self.trial(content));
                let news = self.edit.as_ref().map_or(&[][..], |(_, news)| news);
                let page = Post::page(|markup| bench::page(markup, content, &self.roster, &team, news, &trial));
                (page, self.controls(content, None), trial)
            })
            .await?;
        if let Ok(Trial { question, all_edits, .. }) = trial {
            call.stored(move |guild| Ok(guild.save_prediction(&question, all_edits.after)?)).await?;
        }
        Ok((page, controls))
    }

    /// Fills in a reply or an update that has been deferred.
    pub async fn show(self, call: &Call<'_>) -> Result<(), Fault> {
        let (page, Post { menus, buttons, .. }) = self.report(call).await?;
        call.revise(&Post { menus, buttons, ..page }).await.map(drop)
    }

    /// Its fields start with `texts` in them, or else with the build's stats.
    fn form(&self, texts: Vec<String>) -> CreateModal {
        let build = self.build();
        let others =
            Stat::on_screen().filter(|stat| !Stat::CORE.contains(stat)).map(|stat| stat_line(stat, build.sheet[stat]));
        let present = Stat::CORE
            .map(|stat| stat_text(stat, build.sheet[stat]))
            .into_iter()
            .chain([others.format("\n").to_string()]);
        let kinds = Stat::CORE.map(|stat| (stat.label(), InputTextStyle::Short)).into_iter();
        let kinds = kinds.chain([("Other stats", InputTextStyle::Paragraph)]);
        let fields = kinds.zip(texts.into_iter().chain(present)).map(|((label, style), text)| {
            let field = CreateInputText::new(style, label, label).placeholder("A figure, or a step such as +10%");
            let field = field.max_length(FIELD_LIMIT).required(false);
            CreateActionRow::InputText(if text.is_empty() { field } else { field.value(text) })
        });
        CreateModal::new(Route::Bench(self.spot, Step::Stats).id(), "Stats in this team").components(fields.collect())
    }
}

pub async fn tap(call: &Call<'_>, spot: EditorCursor, step: Step, fields: Vec<String>) -> Result<(), Fault> {
    let (caller, bot) = (call.caller, call.bot.clone());
    let content = bot.glossary.content;
    let load = move |guild: &Guild| Bench::new(guild.roster()?, own_team(guild, spot.0, caller)?, spot);
    match step {
        Step::Go => call.update_controls(&call.admitted(load).await?.controls(content, None)).await,
        Step::Turn(page) => call.update_controls(&call.admitted(load).await?.controls(content, Some(page))).await,
        Step::Form => call.ask(call.admitted(load).await?.form(Vec::new())).await,
        Step::Mend => {
            call.ask(
                call.admitted(move |guild| Ok(load(guild)?.form(guild.kept_form(caller.id, FormKind::Stats)?))).await?,
            )
            .await
        }
        Step::Details => {
            let bench = call.admitted(load).await?;
            tell_details(call, bench.roster.rematch(&bench.team).ok_or_else(|| Fault::refused(NO_OPPONENT))??).await
        }
        Step::Share => {
            let bench = call.admitted(load).await?;
            call.defer(Audience::Everyone).await?;
            call.reply(Audience::Everyone, &reports::shared(caller.id, bench.report(call).await?.0)).await
        }
        Step::Make(_) | Step::Stats | Step::Reset | Step::ResetAll => {
            let edited = call.admitted(move |guild| {
                let mut bench = load(guild)?;
                let taken = bench.take(&bot.glossary, step, &fields);
                guild.save_team(&bench.team, caller)?;
                if step == Step::Stats {
                    guild.keep_form(caller.id, FormKind::Stats, if taken.is_err() { &fields } else { &[] })?;
                }
                Ok(taken.map(|()| bench))
            });
            match edited.await? {
                Err(Fault::Refused(why)) if step == Step::Stats => {
                    call.whisper(&mendable(&why, Route::Bench(spot, Step::Mend))).await
                }
                bench => {
                    let bench = bench?;
                    call.acknowledge().await?;
                    bench.show(call).await
                }
            }
        }
    }
}
