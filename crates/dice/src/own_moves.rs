//! A guild's own moves. Anybody proposes one, and characters can learn it once a referee has approved it.

use itertools::Itertools;
use ringside_engine::ItemId;
use ringside_engine::names::{Index, identity};
use ringside_engine::stored::{GuildLibrary, ItemBody, ItemKind, SavedItem};
use ringside_message::{Markup, Menu, Post};
use ringside_referee::typed::{MAX_NAME, tidy_name};
use ringside_referee::{LibraryEdit, Refusal};
use serde::{Deserialize, Serialize};

use crate::characters::{DiceRoute, act_as_referee};
use crate::content::{Content, Move, MoveStatus, Style};
use crate::view::sheet;

pub const MOVE_KIND: ItemKind = ItemKind::new("dice move");
const MAX_MOVES: usize = 100;
const USUAL_ACCURACY: u8 = 90;
const USUAL_TURNS: u8 = 2;

/// A move as a guild keeps it.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct OwnMove {
    #[serde(skip)]
    id: Option<ItemId>,
    figures: Move,
    is_approved: bool,
    /// This counts the proposals under its name, so that an approval is of the one that the referee saw.
    revision: u32,
}

impl ItemBody for OwnMove {
    const KIND: ItemKind = MOVE_KIND;

    fn identify(&mut self, id: Option<ItemId>, name: &str) {
        self.id = id;
        name.clone_into(&mut self.figures.name);
    }
}

/// A move as a member has described it, with its names as they were typed.
#[derive(Debug, Clone)]
pub struct Proposal {
    pub name: String,
    pub style: Style,
    pub element: Option<String>,
    pub tier: u8,
    /// As in `1-3`.
    pub roll: Option<String>,
    pub accuracy: Option<u8>,
    pub targets: Option<u8>,
    pub status: Option<String>,
    pub chance: Option<u8>,
    pub turns: Option<u8>,
}

/// Why a proposal or an approval is refused.
#[derive(Debug, thiserror::Error)]
enum MoveRefusal {
    #[error("a move's name has 1 to {MAX_NAME} letters, digits, spaces, hyphens and apostrophes")]
    Name,
    #[error("{0} is one of the built-in moves, so give yours another name")]
    BuiltIn(String),
    #[error(
        "an attack or a heal needs its least and its most as its roll, up to 255. Write 2d6 as 2-12. An aid has no roll"
    )]
    Roll,
    #[error("an aid, a chance and turns all need a status")]
    NoStatus,
    #[error("a heal or an aid never fails, so it has no accuracy and no chance")]
    Certain,
    #[error("{0} is approved and may be in use, so only a referee can change it")]
    Approved(String),
    #[error("that move has changed or gone, so look at it again with /dice moves")]
    Changed,
}

fn read_roll(text: &str) -> Option<[u8; 2]> {
    let text = text.to_lowercase().replace("to", "-");
    let ends: Vec<u8> = text.split(['-', '–', '—', '~']).map(|end| end.trim().parse().ok()).collect::<Option<_>>()?;
    match ends[..] {
        [only] => Some([only, only]),
        [least, most] => Some([least, most]),
        _ => None,
    }
}

impl Proposal {
    fn read(self, content: &Content) -> Result<Move, Refusal> {
        let refuse = |why| Err(Refusal::game(why));
        let name = tidy_name(&self.name);
        let is_plain =
            name.chars().all(|c| c.is_alphanumeric() || " -'’".contains(c)) && name.contains(char::is_alphabetic);
        let built_in: Index<()> = content.moves.iter().map(|own| (&own.name, ())).collect();
        let is_attack = matches!(self.style, Style::Physical | Style::Magic);
        let roll = match (self.roll.as_deref().map(read_roll), self.style) {
            _ if !is_plain || name.chars().count() > MAX_NAME => return refuse(MoveRefusal::Name),
            _ if built_in.exact(&name).is_some() => return refuse(MoveRefusal::BuiltIn(name)),
            _ if !is_attack && self.accuracy.or(self.chance).is_some() => return refuse(MoveRefusal::Certain),
            _ if self.status.is_none() && (self.style == Style::Aid || self.chance.or(self.turns).is_some()) => {
                return refuse(MoveRefusal::NoStatus);
            }
            (None, Style::Aid) => [0, 0],
            (Some(Some(roll)), style) if style != Style::Aid => roll,
            _ => return refuse(MoveRefusal::Roll),
        };
        let elements: Index<_> = content.elements.iter().map(|own| (&own.name, &own.name)).collect();
        let statuses: Index<_> = content.statuses.iter().map(|own| (&own.name, &own.name)).collect();
        let status = self.status.map(|typed| statuses.look_up("status", &typed)).transpose()?;
        let figures = Move {
            name,
            tier: self.tier.max(1),
            element: elements
                .look_up("element", self.element.as_deref().unwrap_or(&content.elements[0].name))?
                .to_string(),
            style: self.style,
            accuracy: is_attack.then_some(self.accuracy.unwrap_or(USUAL_ACCURACY)),
            roll,
            targets: self.targets.filter(|&targets| targets > 1),
            status: status.map(|name| MoveStatus {
                name: name.to_string(),
                chance: self.chance,
                turns: self.turns.unwrap_or(USUAL_TURNS),
            }),
        };
        content.check(&figures).map_err(Refusal::game)?;
        Ok(figures)
    }
}

fn all(library: &GuildLibrary) -> impl Iterator<Item = OwnMove> {
    library.readable().map(|(own, _)| own)
}

pub fn approved(library: &GuildLibrary) -> impl Iterator<Item = Move> {
    all(library).filter(|own| own.is_approved).map(|own| own.figures)
}

/// The content as a guild's characters know it, with the guild's approved moves.
pub fn content_of(content: &Content, library: &GuildLibrary) -> Content {
    let mut content = content.clone();
    content.moves.extend(approved(library));
    content
}

fn keep(edit: &mut LibraryEdit, own: &OwnMove) -> Result<Post, Refusal> {
    edit.save(SavedItem::new(MOVE_KIND, &own.figures.name, edit.caller.id, own), MAX_MOVES)?;
    let state = if own.is_approved {
        "It is approved. Add it to a character's `Moves:`."
    } else {
        "It waits for a referee: a server manager, or the role of `/settings referees`. They approve it under `/dice moves`."
    };
    Ok(Post::text(format!("{}, tier {}\n{state}", sheet::move_line(Markup::Markdown, &own.figures), own.figures.tier)))
}

/// A referee's own proposal is approved at once.
pub fn propose(content: &Content, edit: &mut LibraryEdit, proposal: Proposal) -> Result<Post, Refusal> {
    let mut figures = proposal.read(content)?;
    let earlier = all(&edit.library).find(|own| identity(&own.figures.name) == identity(&figures.name));
    let is_approved = act_as_referee(edit).is_ok();
    if let Some(earlier) = earlier.as_ref().filter(|earlier| earlier.is_approved) {
        if !is_approved {
            return Err(Refusal::game(MoveRefusal::Approved(figures.name)));
        }
        // Characters know it by this spelling.
        figures.name.clone_from(&earlier.figures.name);
    }
    keep(edit, &OwnMove { id: None, figures, is_approved, revision: earlier.map_or(0, |earlier| earlier.revision + 1) })
}

/// `picked` is a value of the menu under [`list`].
pub fn approve(edit: &mut LibraryEdit, picked: &str) -> Result<Post, Refusal> {
    act_as_referee(edit)?;
    let own = all(&edit.library).find(|own| own.menu_value() == picked).ok_or(Refusal::game(MoveRefusal::Changed))?;
    keep(edit, &OwnMove { is_approved: true, ..own })
}

impl OwnMove {
    fn menu_value(&self) -> String {
        format!("{}.{}", self.id.map_or(0, u64::from), self.revision)
    }
}

/// The guild's own moves, and then the built-in ones. A referee gets a menu of those that wait.
pub fn list(content: &Content, library: &GuildLibrary) -> Post {
    let own = all(library).collect_vec();
    let post = Post::page(|markup| {
        let mut page = sheet::moves(markup, content);
        let lines = own.iter().map(|OwnMove { figures, is_approved, .. }| {
            let state = if *is_approved { "" } else { ", waiting for approval" };
            format!("{}, tier {}{state}", sheet::move_line(markup, figures), figures.tier)
        });
        let heading = (!own.is_empty()).then(|| markup.heading("This server's own"));
        page.lines.splice(..0, heading.into_iter().chain(lines));
        page.footer = "/dice propose adds a move of your own.".into();
        page
    });
    let waiting = own.iter().filter(|own| library.is_referee && !own.is_approved);
    let options = waiting.map(|own| [own.menu_value(), own.figures.name.clone(), sheet::figures(&own.figures)]);
    let menu = Menu::new(DiceRoute::ApproveMove, "Approve a move", options);
    Post { menus: Vec::from_iter((!menu.options.is_empty()).then_some(menu)), ..post }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roll_reads_as_people_write_it_and_dice_are_no_range() {
        assert_eq!(["1-3", " 1 – 3", "1 To 3", "1~3"].map(read_roll), [Some([1, 3]); 4]);
        assert_eq!(["4", "2d6", "1-300", ""].map(read_roll), [Some([4, 4]), None, None, None]);
    }
}
