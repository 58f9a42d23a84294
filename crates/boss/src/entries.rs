//! Heroes and bosses as users name them.

use ringside_engine::names::{Index, ranked};
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{Caller, Side, UserId};
use ringside_message::{Markup, badge};
use ringside_referee::Refusal;
use ringside_referee::plugin::{EntrantReader, EntryMenu, MenuRequest, Party};
use ringside_referee::typed::{MAX_NAME, items, list_item, tidy_name};

use crate::content::{Class, Content, Foe, Groove};
use crate::{Entrant, FOES, HEROES, Hero, Matchup, bosses};

/// Why a hero or a boss cannot be entered as it was written.
#[derive(Debug, thiserror::Error)]
enum EntryError {
    #[error("there is no Groove \"{typed}\". They are {}", known.join(", "))]
    NoSuchGroove { typed: String, known: Vec<String> },
    #[error("a hero's name has at most {MAX_NAME} characters")]
    LongName,
    #[error("that boss's HP is hidden, so only whoever added it or a server manager can field it")]
    HiddenBoss,
}

pub fn classes(content: &Content) -> Index<&Class> {
    let mut classes = Index::default();
    for class in &content.classes {
        classes.add(&class.name, [&class.skillset], class);
    }
    classes
}

/// Grooves differ in their first letters alone, so a slip is forgiven only in the rest.
fn groove<'a>(content: &'a Content, typed: &str) -> Result<&'a Groove, Refusal> {
    let first = |name: &str| name.trim().chars().next().map(|letter| letter.to_ascii_uppercase());
    let mut grooves = Index::default();
    for groove in content.grooves.iter().filter(|groove| first(&groove.name) == first(typed)) {
        grooves.add(&groove.name, first(typed).map(String::from), groove);
    }
    grooves.get(typed).copied().map_err(|name| {
        let known = content.grooves.iter().map(|groove| groove.name.clone()).collect();
        Refusal::game(EntryError::NoSuchGroove { typed: name.typed, known })
    })
}

/// `Class`, `Class/Groove` or `Class/Groove/Name`. A space will do for the first slash.
fn hero(content: &Content, text: &str) -> Result<Hero, Refusal> {
    let classes = classes(content);
    let mut parts = text.splitn(3, ['/', '\\']).map(str::trim);
    let first = parts.next().unwrap_or_default();
    let second = parts.next().filter(|part| !part.is_empty());
    let name = parts.next();
    let spaced = if second.is_some() {
        None
    } else {
        let mut splits = first.match_indices(' ').map(|(at, _)| first.split_at(at));
        splits.find_map(|(class, rest)| Some((*classes.find(class).value()?, groove(content, rest).ok()?)))
    };
    let (class, groove) = match spaced {
        Some(both) => both,
        None => (
            *classes.look_up_short("class or boss", first)?,
            second.map_or(Ok(content.usual_groove()), |typed| groove(content, typed))?,
        ),
    };
    let name = name.map(tidy_name).filter(|name| !name.is_empty()).unwrap_or_else(|| class.name.clone());
    if name.chars().count() > MAX_NAME {
        return Err(Refusal::game(EntryError::LongName));
    }
    Ok(Hero { name, class: class.name.clone(), groove: groove.name.clone() })
}

impl EntrantReader for Matchup {
    /// A boss, or heroes with commas between them.
    fn read_side(
        content: &Content,
        library: &GuildLibrary,
        text: &str,
        _: Option<UserId>,
    ) -> Result<Party<Entrant>, Refusal> {
        let bosses = bosses::all(content, library);
        let alone = |(boss, _): &(Foe, _)| vec![Entrant::Boss(boss.clone().into())].into();
        if let Some(boss) = bosses.exact(text) {
            return Ok(alone(boss));
        }
        match items(text).into_iter().map(|item| hero(content, item).map(Entrant::Hero)).collect::<Result<Vec<_>, _>>()
        {
            Ok(heroes) => Ok(heroes.into()),
            Err(why) => bosses.find_short(text).value().map(alone).ok_or(why),
        }
    }

    fn suggest(content: &Content, library: &GuildLibrary, _: UserId, side: Option<Side>, typed: &str) -> Vec<String> {
        let classes = classes(content);
        let head = typed.split('/').next().unwrap_or_default();
        let class = if typed.contains('/') { classes.find(head).value() } else { classes.exact(head) };
        if let Some(class) = class {
            return ranked(content.grooves.iter().map(|groove| format!("{}/{}", class.name, groove.name)), typed);
        }
        let mut names = Vec::new();
        if side != Some(FOES) {
            names.extend(content.classes.iter().map(|class| class.name.clone()));
        }
        if side != Some(HEROES) {
            names.extend(bosses::all(content, library).suggest("").map(String::from));
        }
        ranked(names, typed)
    }

    fn join_label(side: Side) -> String {
        format!("{} {}", badge(side), if side == HEROES { "Join as a hero" } else { "Choose the boss" })
    }

    fn menu(content: &Content, request: &MenuRequest<Entrant>) -> EntryMenu {
        let option = |name: &String, text: &String| [name.clone(), name.clone(), text.clone()];
        if request.side == HEROES {
            let options = content.classes.iter().map(|class| option(&class.name, &class.text)).collect();
            return EntryMenu {
                question: "Which class? `/class` has each one's skills.".into(),
                prompt: "A class",
                options,
            };
        }
        let options =
            bosses::all(content, request.library).values().map(|(boss, _)| option(&boss.name, &boss.text)).collect();
        let question = "Which boss? The built-in ones grow harder down the list.".into();
        EntryMenu { question, prompt: "A boss that you play yourself", options }
    }

    fn next_menu(content: &Content, picked: &str) -> Option<EntryMenu> {
        let class = content.classes.iter().find(|class| class.name == picked)?;
        let option = |groove: &Groove| [format!("{picked}/{}", groove.name), groove.name.clone(), groove.text.clone()];
        let markup = Markup::Markdown;
        let question = format!(
            "{}: {}\nWhich Groove? It decides when you get your Limit Breaks. {} is the usual one.",
            markup.bold(&class.name),
            markup.text(&class.text),
            markup.text(&content.usual_groove().name)
        );
        Some(EntryMenu { question, prompt: "A Groove", options: content.grooves.iter().map(option).collect() })
    }

    fn spelling(entrant: &Entrant, with_name: bool) -> String {
        match entrant {
            Entrant::Hero(Hero { name, class, groove }) => {
                list_item(&format!("{class}/{groove}/{}", if with_name { name } else { "" }))
            }
            Entrant::Boss(boss) => boss.name.clone(),
        }
    }

    fn title(entrant: &Entrant) -> String {
        match entrant {
            Entrant::Hero(hero) if hero.name.starts_with(&hero.class) => format!("{}/{}", hero.name, hero.groove),
            Entrant::Hero(hero) => format!("{} the {}/{}", hero.name, hero.class, hero.groove),
            Entrant::Boss(boss) => boss.name.clone(),
        }
    }

    fn check_use(content: &Content, library: &GuildLibrary, caller: Caller, entrant: &Entrant) -> Result<(), Refusal> {
        let Entrant::Boss(boss) = entrant else { return Ok(()) };
        let owner = bosses::all(content, library).exact(&boss.name).map(|(_, owner)| *owner);
        let is_hidden = boss.hide_hp || boss.is_secret && owner.is_none();
        if is_hidden && !caller.may_change(owner.flatten()) {
            Err(Refusal::game(EntryError::HiddenBoss))
        } else {
            Ok(())
        }
    }
}
