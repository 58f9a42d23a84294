//! Who may change a sheet or a team, and what is asked first.

use itertools::Itertools;
use ringside_roster::roster::{MAX_FIGHTERS, Roster};

use super::*;

const SCOUTED: &str = "Name: Vex Class: Guardian Level: 110 Rating: 5M";

#[tokio::test]
async fn only_the_adder_the_author_and_a_manager_may_change_a_fighter() {
    let server = server().await;
    server.paste_for(&ANN, &BEN, &sheet("Vex", 401)).await;
    for (member, may) in [(&*ANN, true), (&*GUEST, false), (&*MANAGER, true), (&*BEN, true)] {
        let reply = server.paste(member, "Name: Vex ATK: 410K").await;
        reply.says(if may { "1 fighter updated" } else { "only whoever added Vex" });
    }
    server.remove(&GUEST, "Vex").await.says("only whoever added Vex");
}

#[tokio::test]
async fn only_whoever_saved_a_team_or_a_manager_may_replace_it() {
    let server = server().await;
    server.paste(&ANN, &sheet("Vex", 401)).await;
    for (member, may) in [(&*BEN, true), (&*ANN, false), (&*MANAGER, true), (&*BEN, true)] {
        assert_eq!(server.set_team(member, "DUO", "Vex").await.refusal.is_none(), may);
    }
}

#[tokio::test]
async fn adding_somebody_elses_update_does_not_make_the_sheet_theirs_but_their_first_real_sheet_does() {
    let server = server().await;
    server.paste(&ANN, &(sheet("Anna", 401) + SCOUTED)).await;
    server.paste_for(&ANN, &BEN, "Name: Anna ATK: 410K").await.says("updated");
    server.paste_for(&ANN, &BEN, &sheet("Vex", 402)).await.says("updated");
    assert_eq!(server.items().iter().map(|item| item.owner).collect_vec(), [ANN.caller.id, BEN.caller.id]);
}

#[tokio::test]
async fn a_paste_that_may_be_of_another_player_changes_nothing_until_it_is_answered() {
    for (text, why) in [
        (SCOUTED.to_owned(), "reads like scouting"),
        (sheet("Vex", 402).replace("Guardian", "Dominator").replace("Heavy Impact, ", ""), "another class line"),
        ("Name: Vex Rival: yes".into(), "this is a rival"),
    ] {
        let server = server().await;
        server.paste(&ANN, &sheet("Vex", 401)).await;
        let before = server.items()[0].body.clone();
        let question = server.paste(&ANN, &text).await;
        question.says(why);
        assert_eq!(server.items()[0].body, before);
        server.click(&ANN, &question, "Update Vex").await.says("1 fighter updated");
        assert_ne!(server.items()[0].body, before);
    }
}

#[tokio::test]
async fn an_estimate_of_somebody_elses_fighter_can_be_kept_in_ones_own_camp() {
    let server = server().await;
    server.paste(&ANN, &sheet("Vex", 401)).await;
    for (member, audience) in [(&*RED_PLAYER, "<@&11> only"), (&*BEN, "<@3> only")] {
        let refusal = server.paste(member, SCOUTED).await;
        refusal.omits("[Update");
        server.click(member, &refusal, "Keep as another Vex").await.says(audience);
        server.show(member, "Vex").await.says("Lv 110");
    }
    server.show(&ANN, "Vex").await.says("Lv 114");
}

#[tokio::test]
async fn a_refused_update_loses_nothing() {
    let server = server().await;
    server.paste(&ANN, &sheet("Vex", 401)).await;
    server.paste(&ANN, "Name: Vex\nATK: 410K\nTechniques: Banana Cannon").await.says("refused").omits("[Undo]");
    server.show(&ANN, "Vex").await.says("401");
}

#[tokio::test]
async fn a_full_roster_refuses_a_new_fighter_and_still_takes_an_update() {
    let server = server().await;
    let small = |number| format!("Name: F{number}\nClass: Mage\nLevel: 9\nATK: 900\nDEF: 900\nHP: 4K\nSPD: 700\n");
    server.paste(&ANN, &(0..MAX_FIGHTERS).map(small).join("")).await;
    let reply = server.paste(&ANN, &(small(MAX_FIGHTERS) + "Name: F1\nATK: 950")).await;
    reply.says("1 fighter updated, 1 fighter refused").says("at most 500 fighters");
}

#[tokio::test]
async fn a_sheet_is_old_after_two_weeks_and_fresh_again_when_it_is_pasted_but_not_when_it_is_moved() {
    let server = server().await;
    server.paste(&ANN, &[sheet("Older", 401), sheet("Newer", 402)].concat()).await;
    let age = "UPDATE items SET written_at = unixepoch('now', iif(key = 'older', '-15 days', '-13 days'))";
    rusqlite::Connection::open(server.store().file(GUILD)).unwrap().execute(age, []).unwrap();
    server.move_to(&ANN, "Older", "Only me").await;
    server.odds(&ANN, ["Older", "Newer"], None).await.says("15 days").omits("13 days");
    server.paste(&ANN, "Name: Older ATK: 410K").await;
    server.odds(&ANN, ["Older", "Newer"], None).await.omits("Old sheets");
}

#[tokio::test]
async fn a_lacked_skill_outlasts_a_new_paste_and_is_not_a_later_namesakes() {
    let server = server().await;
    let skill = ringside_arena::fighter::GameId(10_009);
    let lacks = || {
        Roster::read(
            server.app.games.content::<ringside_roster::Arena>().unwrap(),
            &server.store().read(GUILD, ringside_app::host_library).unwrap(),
        )
        .unwrap()
        .lacks("Vex", skill)
    };
    server.paste(&ANN, &sheet("Vex", 401)).await;
    let id = server.items()[0].id.unwrap();
    server.store().with(GUILD, |guild| guild.set_lack(id, skill.0, true)).unwrap();
    server.paste(&ANN, "Name: Vex ATK: 410K").await;
    assert!(lacks());
    server.remove(&ANN, "Vex").await;
    server.paste(&ANN, &sheet("Vex", 401)).await;
    assert!(!lacks());
}

#[tokio::test]
async fn a_leaderboard_file_holds_rivals_and_an_export_says_whose_each_is() {
    let server = server().await;
    let names = ["Anna", "Benno", "Cleo", "Dario", "Elke"];
    server.paste(&ANN, &names.map(|name| sheet(name, 401)).join("\n")).await;
    let content = server.app.games.content::<ringside_roster::Arena>().unwrap().content;
    let entries = |suffix: &str, says_whose: bool| {
        let own = server.items().into_iter().filter(|item| names.contains(&&*item.name));
        let entries = own.map(|item| {
            let mut entry = ringside_roster::paste::published(content, &item.read().unwrap());
            entry["name"] = format!("{suffix} of the {}s", item.name).into();
            entry.as_object_mut().unwrap().retain(|key, _| says_whose || key != "rival");
            entry
        });
        serde_json::Value::from_iter(entries).to_string()
    };
    server.paste(&ANN, &entries("Stranger", false)).await.says("count as rivals");
    server.paste(&ANN, &entries("Guildmate", true)).await;
    let items = server.items();
    assert_eq!(items.len(), 15);
    for item in items {
        assert_eq!(item.body.contains(r#""is_rival":true"#), item.name.starts_with("Stranger"), "{}", item.name);
    }
}
