//! What has to hold for any bytes at all. The targets in `.fuzz/` and the seeded tests below both call these, and an
//! ordinary build has none of it.

use std::sync::LazyLock;

use ringside_arena::setup::SwitchChoices;
use ringside_arena::worlds::Worlds;
use ringside_engine::files::File;
use ringside_engine::{BattleSeed, FightNumber, Rules, Seed};

use crate::data;
use crate::glossary::{Books, Glossary};
use crate::host::{self, MatchRequest, library};
use crate::paste;
use crate::referee::Pace;
use crate::roster::{Caller, Roster};
use crate::view::show::Options;
use crate::view::{MESSAGE_LIMIT, Markup, Post, length, receipt};

static GLOSSARY: LazyLock<Glossary> = LazyLock::new(|| {
    let (content, books) = (data::arena(&[]), Books::load(|_| Vec::new()));
    Glossary::new(Box::leak(content.expect("it is built in").into()), Box::leak(books.expect("so are they").into()))
});

/// Whatever is accepted can fight, the fight ends, and its posts fit Discord and ping nobody.
fn fight(rules: Rules, roster: &Roster, sides: [&str; 2]) {
    let switches = SwitchChoices { rules: Some(rules), round_cap: Some(3), ..SwitchChoices::default() };
    let request =
        MatchRequest { options: Options { switches, mode: String::new() }, sides: sides.map(String::from).into() };
    let Ok(mut matched) = request.read(&GLOSSARY, roster, Caller::HOST) else { return };
    let dice = BattleSeed::Open(Seed(0), FightNumber(0));
    if let Some((setup, _)) = roster.setup(sides, switches).ok().filter(|_| rules.is_arena()) {
        let worlds = Worlds::new(&roster.estimator(GLOSSARY.content), setup).expect("the match was accepted");
        matched = host::arena(&worlds, dice).expect("so is any of its worlds");
    }
    let battle = matched.fought(dice).expect("the match was accepted");
    assert!(battle.headline().outcome.is_some());
    for queued_post in battle.retell(Markup::Discord, Pace::Fast) {
        assert!(
            length(&queued_post.post.text) <= MESSAGE_LIMIT && !queued_post.post.text.contains("@everyone"),
            "{}",
            queued_post.post.text
        );
    }
}

/// As Player Info or a roster JSON, and as dice characters.
pub fn paste(bytes: &[u8]) {
    let reading = paste::read_bytes(bytes, &GLOSSARY).complete(&[]);
    assert!(reading.accepted.len() + reading.problems.len() > 0);
    Post::page(|markup| receipt::page(markup, GLOSSARY.content, &reading, "Added"));
    let fighters = reading.into_fighters();
    if let Some(fighter) = fighters.first() {
        let export = paste::published(GLOSSARY.content, fighter).to_string();
        let again = paste::read(&export, &GLOSSARY).complete(&[]);
        assert!(again.problems.is_empty(), "{export} does not read back: {:?}", again.problems);
    }
    let kept = library::read(&GLOSSARY, Rules::Dice, "", &paste::decode(bytes)).unwrap_or_default();
    let roster = Roster { fighters, kept, ..Roster::default() };
    if let Some((first, last)) = roster.fighters.first().zip(roster.fighters.last()) {
        fight(Rules::Arena, &roster, [&first.name, &last.name]);
    }
    if let Some((first, last)) = roster.kept.first().zip(roster.kept.last()) {
        fight(Rules::Dice, &roster, [&first.name, &last.name]);
    }
}

/// The first line is a path in the data folder, and the rest that file. Any other first line makes it a referee's boss.
pub fn content(bytes: &[u8]) {
    let text = paste::decode(bytes);
    let (path, text) = text.split_once('\n').unwrap_or_default();
    let Some((folder, path)) = path.split_once('/') else {
        let kept = library::read(&GLOSSARY, Rules::Boss, "boss.toml", text).unwrap_or_default();
        let roster = Roster { kept, ..Roster::default() };
        return roster.kept.iter().for_each(|boss| fight(Rules::Boss, &roster, ["Scion, Correspondent", &boss.name]));
    };
    let file = File { path: path.into(), text: text.into() };
    let refusal = if folder == "arena" {
        data::arena(&[file]).err()
    } else {
        Books::load(|book| Vec::from_iter((book == folder).then(|| file.clone()))).err().map(|(_, why)| why)
    };
    assert!(refusal.is_none_or(|why| !why.cause.is_empty()));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;
    use regex::Regex;

    use crate::samples;

    const ABSURD: [&str; 9] = ["nan", "inf", "1e308", "-1", "0", "0.0", "1e-308", "255", "99999999999999999999"];
    const SCOUTED: &str =
        "Name: Vex Class: Sage Level: 112 Rating: 5.5M HP: 1.2M Crit Rate: 40%\nName: Wren Like: Vex ATK: 300K";
    const BOSS: &str = concat!("\n", include_str!("../data/boss/bosses/3-last-orrery.toml"));
    const FILES: [&str; 5] = [
        concat!("arena/classes/2-sage.toml\n", include_str!("../data/arena/classes/2-sage.toml")),
        concat!("arena/tables/ranks.csv\n", include_str!("../data/arena/tables/ranks.csv")),
        concat!("boss/grooves.toml\n", include_str!("../data/boss/grooves.toml")),
        concat!("dice/moves.toml\n", include_str!("../data/dice/moves.toml")),
        concat!("cards/cards.csv\n", include_str!("../data/cards/cards.csv")),
    ];

    /// One of the texts with an absurd number in place of one of its own, or with a piece cut out for noise.
    fn damaged(texts: &[&'static str]) -> impl Strategy<Value = Vec<u8>> + use<> {
        let (texts, number) = (select(texts.to_vec()), Regex::new(r"\d[\d.,]*\d|\d").unwrap());
        let absurd = (texts.clone(), any::<Index>(), select(&ABSURD[..])).prop_map(move |(text, at, absurd)| {
            let found = *at.get(&Vec::from_iter(number.find_iter(text)));
            [&text[..found.start()], absurd, &text[found.end()..]].concat().into_bytes()
        });
        let cut = (texts, any::<Index>(), 0..40usize, any::<[u8; 2]>()).prop_map(|(text, at, cut, noise)| {
            let (before, rest) = text.as_bytes().split_at(at.index(text.len()));
            [before, &noise, rest.get(cut..).unwrap_or_default()].concat()
        });
        prop_oneof![absurd, cut]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_damaged_paste_is_refused_or_fights_to_an_end(
            bytes in damaged(&[&samples::PASTE[..samples::PASTE.find("Name: Ysolde").unwrap()], samples::CHARACTERS, SCOUTED]),
        ) {
            super::paste(&bytes);
        }

        #[test]
        fn a_damaged_boss_is_refused_or_fights_to_an_end(bytes in damaged(&[BOSS])) {
            super::content(&bytes);
        }

        #[test]
        fn damaged_content_loads_or_is_refused_with_a_cause(bytes in damaged(&FILES)) {
            super::content(&bytes);
        }
    }
}
