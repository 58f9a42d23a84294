//! Makes and saves a bracket, from pairings in an option, a file or a form.

use itertools::Itertools;
use ringside_engine::names::identity;
use ringside_engine::odds::{Effort, USUAL_TIME};
use ringside_engine::stored::{ItemKind, SavedItem};
use ringside_engine::{ItemId, ReportId};
use ringside_message::{Field, Form, Markup};
use ringside_referee::typed::{MAX_NAME, tidy_name};
use ringside_roster::InvalidSetup;
use ringside_roster::bracket::{BracketTerms, MAX_BYTES, SavedBracket, Tournament};
use ringside_roster::route::RosterRoute;
use serde::{Deserialize, Serialize};

use super::tournament;
use crate::access::Access;
use crate::forms::{self, FormKind};
use crate::items::append;
use crate::queue::Lane;
use crate::{Answer, Audience, Denial, Error, Request, Upload};

const FORM: FormKind = FormKind("pairings");
/// A member keeps this many brackets, and a new one takes the place of their oldest.
const MAX_OWN: usize = 10;

/// All that a bracket is asked with, besides its pairings.
#[derive(Serialize, Deserialize)]
struct BracketRequest {
    #[serde(flatten)]
    terms: BracketTerms,
    name: Option<String>,
}

impl Access<'_> {
    /// The brackets that the member sees, the newest first.
    pub(super) fn brackets(&self) -> Result<Vec<SavedItem>, Error> {
        self.admit()?;
        let items = self.guild.items_of_kind(&ItemKind::BRACKET)?.into_iter().filter(|item| self.viewer.sees(item));
        Ok(items.sorted_by_key(|item| std::cmp::Reverse(item.id)).collect())
    }

    fn bracket_named(&self, name: Option<&str>) -> Result<Option<SavedItem>, Error> {
        Ok(self.brackets()?.into_iter().find(|item| Some(identity(&item.name)) == name.map(identity)))
    }

    /// A bracket that replaces its namesake gets a new id, so that no old button records a result in it. Returns its id,
    /// its name, and the names of those that made room for it.
    fn add_bracket(
        &self,
        name: Option<String>,
        bracket: &SavedBracket,
        sources: Vec<ItemId>,
    ) -> Result<(ItemId, String, Vec<String>), Error> {
        let namesake = self.bracket_named(name.as_deref())?;
        let own = self
            .brackets()?
            .into_iter()
            .filter(|item| item.owner == self.caller().id && Some(item) != namesake.as_ref());
        let replaced = own.skip(MAX_OWN - 1).chain(namesake.clone()).collect_vec();
        let taken = self.guild.items_of_kind(&ItemKind::BRACKET)?.iter().map(|item| identity(&item.name)).collect_vec();
        for id in replaced.iter().filter_map(|item| item.id) {
            self.remove(id)?;
        }
        let numbered = || (1..).map(|number| format!("Bracket {number}")).find(|name| !taken.contains(&identity(name)));
        let name = name.or_else(numbered).unwrap_or_default();
        let library = self.library()?;
        let camp = self.camp_for(sources.into_iter().filter_map(|id| Some(library.get(id)?.camp)));
        let id = self.add(SavedItem { camp, ..SavedItem::new(ItemKind::BRACKET, &name, self.caller().id, bracket) })?;
        Ok((id, name, replaced.into_iter().map(|item| item.name).collect()))
    }
}

/// With neither pairings nor a file, it shows the saved bracket of that name, or else opens a form.
pub async fn bracket(
    request: Request<'_>,
    terms: BracketTerms,
    name: Option<String>,
    pairings: Option<String>,
    file: Option<Upload>,
) -> Result<Answer, Error> {
    terms.switches.check().map_err(InvalidSetup)?;
    let name = name.as_deref().map(tidy_name);
    if name.as_ref().is_some_and(|name| !(1..=MAX_NAME).contains(&name.chars().count())) {
        return Err(Denial::NameLength.into());
    }
    let (typed, has_pairings) = (name.clone(), pairings.is_some() || file.is_some());
    let saved = request.transact(move |access| {
        let id = access.bracket_named(typed.as_deref())?.and_then(|item| item.id);
        id.filter(|_| has_pairings).map(|id| access.own_item(id)).transpose()?;
        Ok(id)
    });
    let asked = BracketRequest { terms, name };
    match (saved.await?, has_pairings) {
        (_, true) => create(request, asked, forms::typed_and_attached(request, pairings, file, MAX_BYTES).await?).await,
        (Some(id), false) => tournament::show(request, id, Audience::Caller).await.map(Answer::private),
        (None, false) => open_form(request, request.keep(asked).await?).await,
    }
}

/// It holds the caller's last pairings.
pub(super) async fn open_form(request: Request<'_>, asked: ReportId) -> Result<Answer, Error> {
    let hint = "Dawn vs Dusk\nFrost: Guardian 7.8M, Destroyer 6.1M\nGale: Guardian 7M, Dominator 6M";
    let field = Field::new("text", "The teams in the order of the draw", hint);
    forms::reopen(request, FORM, Form::new(RosterRoute::Pairings(asked), "Bracket", [field])).await
}

pub(super) async fn take_form(request: Request<'_>, asked: ReportId, fields: Vec<String>) -> Result<Answer, Error> {
    let text = fields.concat();
    forms::keep(request, FORM, fields).await?;
    match create(request, request.kept(asked).await?, text).await {
        Err(Error::Refused(why)) => Ok(Answer::Whisper(forms::mendable(&why.to_string(), RosterRoute::Reopen(asked)))),
        done => done,
    }
}

/// A bracket is saved only once its chances have been worked out.
async fn create(
    request: Request<'_>,
    BracketRequest { terms, name }: BracketRequest,
    text: String,
) -> Result<Answer, Error> {
    let roster = request.members_roster().await?;
    let job = request.run_job(
        Lane::Study,
        Audience::Caller,
        Effort::new(terms.fights, Some(USUAL_TIME)),
        move |effort, _| {
            let tournament = Tournament::read(roster.glossary.content, &roster, &text, terms)?;
            let sources = tournament.draw.teams.iter().flat_map(|team| roster.items_in(team)).collect_vec();
            Ok((SavedBracket::new(&roster, &tournament.draw, terms), sources, tournament.project(effort)?))
        },
    );
    let (bracket, sources, outlook) = job.await?;
    let own = bracket.own;
    let saved = request.transact(move |access| Ok((access.add_bracket(name, &bracket, sources)?, access.receipt()?)));
    let ((id, name, replaced), receipt) = saved.await?;
    let replaced =
        if replaced.is_empty() { String::new() } else { format!(" It replaces {}.", replaced.join(" and ")) };
    let note = Markup::Markdown.text(&format!("Saved.{replaced} To open it again: /bracket name: {name}"));
    let post = append(tournament::post(request, (id, name), own, outlook).await?, &note);
    Ok(Answer::private(receipt.on(post)))
}
