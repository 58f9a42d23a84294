//! What has to hold for any bytes at all. The targets in `.fuzz/` and the seeded tests below both call these, and an
//! ordinary build has none of it.

use std::sync::LazyLock;

use ringside_engine::files::File;
use ringside_engine::stored::{GuildLibrary, SavedItem};
use ringside_engine::{BattleSeed, Caller, FightNumber, RulesId, Seed};
use ringside_message::{MESSAGE_LIMIT, Markup, Post, length};
use ringside_referee::typed::decode;
use ringside_referee::{GameOption, MatchRequest, OptionValue, Options, Pace};

use ringside_roster::view::receipt;
use ringside_roster::{Arena, options, paste};

use crate::content::Content;

static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::load(&[]).expect("it is built in"));

/// Whatever is accepted can fight, the fight ends, and its posts fit Discord and ping nobody.
fn fight(rules: RulesId, items: &[SavedItem], sides: [&str; 2]) {
    let options = Options::under(rules).with(GameOption::ROUND_CAP.name, OptionValue::Number(3));
    let game = CONTENT.games.choose(&options).expect("every game has a round cap");
    let request = MatchRequest { options, sides: sides.map(String::from).into() };
    let Ok(matched) = game.prepare(&GuildLibrary::from(items.to_vec()), &request, Caller::HOST) else { return };
    let battle = matched.play_to_end(BattleSeed::Open(Seed(0), FightNumber(0))).expect("the match was accepted");
    assert!(battle.headline().outcome.is_some());
    for queued in battle.retell(Markup::Markdown, Pace::Fast) {
        let text = queued.post.text;
        assert!(length(&text) <= MESSAGE_LIMIT && !text.contains("@everyone"), "{text}");
    }
}

fn items_of_file(rules: &RulesId, bytes: &[u8]) -> Vec<SavedItem> {
    CONTENT.games.get(rules).expect("it is listed").read_file("file", bytes).unwrap_or_default().items
}

/// Reads them as Player Info, a table or a roster JSON, and as dice characters. It plays no fight, since one costs as
/// much as hundreds of readings.
pub fn paste(bytes: &[u8]) {
    let glossary = CONTENT.games.content::<Arena>().expect("it is listed");
    let text = decode(bytes);
    let reading = paste::read(&text, glossary).complete(&[]);
    assert!(reading.accepted.len() + reading.teams.len() + reading.problems.len() > 0);
    Post::page(|markup| receipt::page(markup, glossary.content, &reading, "Added"));
    if let Some(fixed) = reading.problems.iter().flat_map(|problem| &problem.fixes).find_map(|fix| fix.apply(&text)) {
        paste::read(&fixed, glossary);
    }
    let fighters = reading.into_fighters();
    if let Some(fighter) = fighters.first() {
        let export = paste::published(glossary.content, fighter).to_string();
        let again = paste::read(&export, glossary).complete(&[]);
        assert!(again.problems.is_empty(), "{export} does not read back: {:?}", again.problems);
    } else {
        paste::near_misses(&text, &[], &[], Some("sender"), glossary);
    }
    paste::last_sheet(&text, glossary);
    items_of_file(&ringside_dice::RULES, bytes);
}

/// Has the first and the last of the fighters or dice characters that they give fight each other.
pub fn pasted_fight(bytes: &[u8]) {
    for rules in [options::ARENA, ringside_dice::RULES] {
        let items = items_of_file(&rules, bytes);
        if let Some((first, last)) = items.first().zip(items.last()) {
            fight(rules, &items, [&first.name, &last.name]);
        }
    }
}

/// The first line is a path in the data folder, and the rest that file. Any other first line makes it a referee's boss.
pub fn content(bytes: &[u8]) {
    let text = decode(bytes);
    let (path, text) = text.split_once('\n').unwrap_or_default();
    let Some((folder, path)) = path.split_once('/') else {
        let bosses = items_of_file(&ringside_boss::RULES, text.as_bytes());
        for boss in &bosses {
            fight(ringside_boss::RULES, &bosses, ["Scion, Correspondent", &boss.name]);
        }
        return;
    };
    // The registry leaks what it loads, which a fuzzer's many runs could not bear.
    let built_in = crate::content::built_in(folder);
    let own = [File { path: path.into(), text: text.into() }];
    let refusal = match folder {
        "arena" => ringside_arena::content::Content::load(&built_in, &own).err(),
        "boss" => ringside_boss::content::Content::load(&built_in, &own).err(),
        "dice" => ringside_dice::content::Content::load(&built_in, &own).err(),
        "cards" => ringside_cards::content::Content::load(&built_in, &own).err(),
        "themes" => ringside_message::themes::Themes::load(&built_in, &own).err(),
        _ => None,
    };
    assert!(refusal.is_none_or(|why| !why.cause.is_empty()));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;
    use regex::Regex;

    use crate::games::{SAMPLE_CHARACTERS, SAMPLE_FIGHTERS};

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
            bytes in damaged(&[&SAMPLE_FIGHTERS[..SAMPLE_FIGHTERS.find("Name: Ysolde").unwrap()], SAMPLE_CHARACTERS, SCOUTED]),
        ) {
            super::paste(&bytes);
            super::pasted_fight(&bytes);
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
