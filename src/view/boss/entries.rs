//! Heroes and bosses as users name them.

use itertools::Itertools;
use ringside_boss::content::{Class, Content, Foe, Groove};
use ringside_boss::{Entrant, FOES, HEROES, Hero};
use ringside_engine::files::File;
use ringside_engine::names::{Index, ranked};
use ringside_engine::{Rules, Side};

use crate::paste::{MAX_NAME, tidy_name};
use crate::roster::{Roster, UserId, items};

pub const MAX_BOSS_BYTES: usize = 64_000;

/// The built-in ones, which have no owner, and then the guild's.
pub fn bosses(content: &Content, roster: &Roster) -> Index<(Foe, Option<UserId>)> {
    let (built_in, own) = (content.bosses.iter().map(|boss| (boss.clone(), None)), roster.kept::<Foe>(Rules::Boss));
    built_in.chain(own.map(|(boss, owner)| (boss, Some(owner)))).map(|entry| (entry.0.name.clone(), entry)).collect()
}

pub fn check_size(bytes: usize) -> Result<(), String> {
    if bytes <= MAX_BOSS_BYTES {
        Ok(())
    } else {
        Err(format!("a boss's file has at most {} KB", MAX_BOSS_BYTES / 1000))
    }
}

/// `/enter` has to be able to tell it from the rest.
pub fn check_name(content: &Content, name: &str) -> Result<(), String> {
    let is_taken = classes(content).exact(name).is_some() || bosses(content, &Roster::default()).exact(name).is_some();
    if is_taken { Err(format!("name: {name} is a class or a built-in boss, so give yours another")) } else { Ok(()) }
}

pub fn read(content: &Content, name: &str, text: &str) -> Result<Foe, String> {
    check_size(text.len())?;
    let boss = Foe::read(content, &File { path: name.into(), text: text.into() }).map_err(|why| format!("in {why}"))?;
    check_name(content, &boss.name).map(|()| boss)
}

fn classes(content: &Content) -> Index<&Class> {
    let mut classes = Index::default();
    content.classes.iter().for_each(|class| classes.add(&class.name, [&class.skillset], class));
    classes
}

/// They differ in their first letters alone, so a slip is forgiven only in the rest.
fn groove<'a>(content: &'a Content, typed: &str) -> Result<&'a Groove, String> {
    let first = |name: &str| name.trim().chars().next().map(|letter| letter.to_ascii_uppercase());
    let mut grooves = Index::default();
    for groove in content.grooves.iter().filter(|groove| first(&groove.name) == first(typed)) {
        grooves.add(&groove.name, first(typed).map(String::from), groove);
    }
    let all = || content.grooves.iter().map(|groove| &groove.name).format(", ");
    grooves.get(typed).copied().map_err(|name| format!("there is no Groove \"{}\". They are {}", name.typed, all()))
}

/// `Class`, `Class/Groove` or `Class/Groove/Name`. A space will do for the first slash.
fn hero(content: &Content, text: &str) -> Result<Hero, String> {
    let (classes, mut parts) = (classes(content), text.splitn(3, ['/', '\\']).map(str::trim));
    let (first, second, name) =
        (parts.next().unwrap_or_default(), parts.next().filter(|part| !part.is_empty()), parts.next());
    let mut splits = first.match_indices(' ').map(|(at, _)| first.split_at(at)).filter(|_| second.is_none());
    let spaced = splits.find_map(|(class, rest)| Some((*classes.find(class).value()?, groove(content, rest).ok()?)));
    let (class, groove) = match spaced {
        Some(both) => both,
        None => (
            *classes.get(first).map_err(|name| format!("there is no class or boss {name}"))?,
            second.map_or(Ok(content.usual_groove()), |typed| groove(content, typed))?,
        ),
    };
    let name = name.map(tidy_name).filter(|name| !name.is_empty()).unwrap_or_else(|| class.name.clone());
    if name.chars().count() > MAX_NAME {
        return Err(format!("a hero's name has at most {MAX_NAME} characters"));
    }
    Ok(Hero { name, class: class.name.clone(), groove: groove.name.clone() })
}

/// A boss, or heroes with commas between them.
pub fn side(content: &Content, roster: &Roster, text: &str) -> Result<Vec<Entrant>, String> {
    let bosses = bosses(content, roster);
    let boss = |found: Option<&(Foe, _)>| found.map(|(boss, _)| vec![Entrant::Boss(boss.clone().into())]);
    let heroes = || items(text).into_iter().map(|item| hero(content, item).map(Entrant::Hero)).try_collect();
    boss(bosses.exact(text)).map_or_else(heroes, Ok).or_else(|why| boss(bosses.find(text).value()).ok_or(why))
}

pub fn suggest(content: &Content, roster: &Roster, side: Option<Side>, typed: &str) -> Vec<String> {
    let (classes, head) = (classes(content), typed.split('/').next().unwrap_or_default());
    if let Some(class) = classes.exact(head).or(classes.find(head).value().filter(|_| typed.contains('/'))) {
        return ranked(content.grooves.iter().map(|groove| format!("{}/{}", class.name, groove.name)), typed);
    }
    let heroes = content.classes.iter().map(|class| class.name.clone()).filter(|_| side != Some(FOES));
    let bosses = bosses(content, roster).suggest("").map(String::from).filter(|_| side != Some(HEROES)).collect_vec();
    ranked(heroes.chain(bosses), typed)
}
