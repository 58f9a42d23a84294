//! Who sees what.

use super::*;

#[tokio::test]
async fn a_new_sheet_is_its_senders_camps_and_its_receipt_says_so() {
    let server = server().await;
    server.paste(&ANN, &sheet("Open", 401)).await.says("Seen by everybody in this server");
    server.paste(&RED_PLAYER, &sheet("Rosa", 402)).await.says("Seen by <@&11> only");
    server.show(&RED_CAPTAIN, "Rosa").await.says("402");
    for outsider in [&*ANN, &*BLUE_PLAYER, &*MANAGER] {
        server.show(outsider, "Ros").await.says("there is no fighter").omits("Rosa");
        server.export(outsider).await.says("401017").omits("402017");
    }
}

#[tokio::test]
async fn a_sheet_can_be_moved_to_any_camp_of_whoever_may_change_it() {
    let server = server().await;
    let receipt = server.paste(&RED_PLAYER, &sheet("Rosa", 402)).await;
    let question = server.click(&RED_PLAYER, &receipt, "Who sees it").await;
    question.omits("[Blue]");
    server.click(&BLUE_PLAYER, &question, "The whole server").await.says("none of that is yours");
    server.click(&RED_CAPTAIN, &question, "Only me").await.says("keep only your own");
    server.click(&RED_PLAYER, &question, "Only me").await.says("Seen by <@5> only");
    server.show(&RED_CAPTAIN, "Rosa").await.says("there is no fighter");
    server.click(&RED_PLAYER, &question, "The whole server").await;
    server.show(&BLUE_PLAYER, "Rosa").await.says("402").omits("Who sees it");
}

#[tokio::test]
async fn a_captain_updates_the_camps_sheets_and_no_others() {
    let server = server().await;
    server.paste(&RED_PLAYER, &sheet("Rosa", 402)).await;
    server.paste(&RED_CAPTAIN, &sheet("Cap", 403)).await;
    server.paste(&ANN, &sheet("Open", 401)).await;
    server.paste(&RED_CAPTAIN, "Name: Rosa ATK: 410K").await.says("1 fighter updated");
    server.paste(&RED_CAPTAIN, "Name: Open ATK: 410K").await.says("1 fighter refused");
    server.paste(&RED_PLAYER, "Name: Cap ATK: 410K").await.says("1 fighter refused");
}

#[tokio::test]
async fn with_a_role_set_a_guest_has_only_their_own_and_a_camp_has_its_own() {
    let server = server().await;
    server.paste(&ANN, &sheet("Open", 401)).await;
    server.set(Change::Role(Some(MEMBERS))).await;
    server.paste(&GUEST, "Name: Spy\nLike: Open").await.says("refused");
    server.paste(&GUEST, &sheet("Open", 405)).await.says("1 fighter added").says("Seen by <@7> only");
    server.export(&GUEST).await.says("open only to a role that you lack");
    server.paste(&BLUE_PLAYER, &sheet("Bleu", 404)).await;
    server.export(&BLUE_PLAYER).await.says("404017").omits("401017");
    server.export(&MANAGER).await.says("401017").omits("405017");
}

#[tokio::test]
async fn a_sheet_that_is_closed_or_a_camps_lends_nothing_to_an_estimate_that_others_see() {
    const SCOUTED: &str = "Name: Vex Class: Guardian Level: 114 Rating: 7M";
    let samples = include_str!("../../../../data/samples.txt");
    let estimate = async |lender: Option<&Member>, sender: &Member| {
        let server = server().await;
        server.set(Change::Role(Some(MEMBERS))).await;
        if let Some(lender) = lender {
            server.paste(lender, samples).await;
        }
        server.paste(sender, SCOUTED).await;
        server.items().into_iter().find(|item| item.name == "Vex").unwrap().body
    };
    let alone = estimate(None, &ANN).await;
    assert_ne!(estimate(Some(&ANN), &BEN).await, alone);
    assert_eq!(estimate(Some(&ANN), &GUEST).await, alone);
    assert_eq!(estimate(Some(&RED_PLAYER), &RED_CAPTAIN).await, alone);
}

#[tokio::test]
async fn what_is_made_of_a_private_sheet_is_as_private() {
    let server = server().await;
    server.paste(&ANN, &sheet("Secret", 401)).await;
    server.paste(&ANN, "Name: Guess Class: Guardian Level: 114 Rating: 7M").await;
    server.move_to(&ANN, "Secret", "Only me").await;
    server.paste(&ANN, "Name: Twin\nLike: Secret").await.says("Seen by <@2> only");
    server.paste(&ANN, "Name: Guess\nLike: Secret").await.says("give that one away");
    server.set_team(&ANN, "Plan", "Secret, Guess").await.says("Seen by <@2> only");
    assert!(server.odds(&ANN, ["Plan", "Guess"], None).await.says("Only you see this").is_private());
    assert!(!server.odds(&ANN, ["Guess", "Guess"], None).await.is_private());
}

#[tokio::test]
async fn a_paste_in_chat_shows_a_camps_stored_figures_only_to_its_sender() {
    let server = server().await;
    server.paste(&RED_PLAYER, &sheet("Rosa", 402)).await;
    let reply = server.say(&RED_PLAYER, 1, false, "Name: Rosa ATK: 410K").await;
    reply.says("1 fighter updated").omits("402");
    server.click(&RED_CAPTAIN, &reply, "Show me").await.omits("402");
    assert!(server.click(&RED_PLAYER, &reply, "Show me").await.says("402").is_private());
}

#[tokio::test]
async fn a_battles_record_and_its_units_figures_go_only_to_those_who_may_read_the_sheets() {
    let server = server().await;
    server.paste(&RED_PLAYER, &sheet("Rosa", 402)).await;
    server.paste(&ANN, &sheet("Open", 401)).await;
    server.watch(&RED_PLAYER, ["Rosa", "Open"]).await;
    server.status(&RED_CAPTAIN, false, "Rosa").await.says("ATK").says("Heavy Impact");
    server.status(&ANN, false, "Open").await.says("ATK");
    for (viewer, is_chat) in [(&*ANN, false), (&*MANAGER, false), (&*RED_CAPTAIN, true)] {
        server.status(viewer, is_chat, "Rosa").await.omits("ATK").omits("Heavy Impact");
    }
    server.replay(&ANN, 1).await.says("You get no record");
    let replay = server.replay(&RED_CAPTAIN, 1).await;
    let with_files: Vec<_> = replay.posts.iter().filter(|(_, post)| !post.files.is_empty()).collect();
    assert!(matches!(with_files[..], [(Audience::Caller, _)]), "{}", replay.text());
    server.remove(&ANN, "Open").await;
    server.replay(&RED_CAPTAIN, 1).await.says("You get no record");
}

#[tokio::test]
async fn a_camps_fight_is_told_only_after_a_question_and_only_in_its_channel() {
    let server = server().await;
    server.paste(&RED_PLAYER, &sheet("Rosa", 402)).await;
    server.paste(&ANN, &sheet("Open", 401)).await;
    let watch = async |request: ringside_app::Request<'_>| {
        battles::watch(request, one_round("Rosa", "Open"), Seed(1), FightNumber(0), Pace::Instant).await
    };
    let question = server.ask(&RED_PLAYER, watch).await;
    assert!(matches!(question.posts[..], [(Audience::Caller, _)]), "{}", question.text());
    server.click(&RED_PLAYER, &question, "Watch it here").await;
    server.post("1 round", 0).await;

    let elsewhere = ChannelId(987_654);
    for member in [&*BLUE_PLAYER, &*RED_PLAYER] {
        server.ask_in(elsewhere, false, member, async |request| battles::history(request).await).await.omits("Rosa");
        for (number, refusal) in [(Some(BattleNumber(1)), "only in the channel where"), (None, "finished")] {
            let replay =
                async |request: ringside_app::Request<'_>| battles::replay(request, number, Pace::Instant).await;
            server.ask_in(elsewhere, false, member, replay).await.says(refusal).omits("Rosa");
        }
    }
    server.ask(&RED_PLAYER, async |request| battles::history(request).await).await.says("Rosa");
}

#[tokio::test]
async fn the_last_opponent_is_each_members_own_and_follows_a_rename() {
    let server = server().await;
    server.paste(&ANN, &[sheet("Us", 401), sheet("Known", 402), sheet("Hidden", 403)].concat()).await;
    server.set_team(&ANN, "Team", "Us").await;
    server.odds(&ANN, ["Known", "Team"], None).await;
    server.odds(&BEN, ["Team", "Hidden"], Some(Audience::Caller)).await;
    let form = server.click(&ANN, &server.show(&ANN, "Known").await, "Rename").await.form.unwrap();
    server.follow(&ANN, &form.id, &["Famous"]).await;
    server.edit_team(&ANN, "Team").await.says("Famous").omits("Hidden");
    server.edit_team(&MANAGER, "Team").await.says("no opponent yet");
}

#[tokio::test]
async fn a_team_whose_fighter_goes_out_of_sight_says_so_and_has_it_again_when_it_is_back() {
    let server = server().await;
    server.paste(&ANN, &sheet("Anna", 401)).await;
    server.paste(&BEN, &sheet("Benno", 402)).await;
    server.set_team(&BEN, "Duo", "Anna, Benno").await;
    server.move_to(&ANN, "Anna", "Only me").await;
    server.odds(&BEN, ["Duo", "Benno"], None).await.says("Duo is 1 fighter short").omits("Anna");
    let grid =
        server.ask(&BEN, async |request| editor::open(request, "Duo".into(), None, editor::Screen::Grid).await).await;
    server.click(&BEN, &grid, "Save").await.says("1 fighter short");
    server.move_to(&ANN, "Anna", "The whole server").await;
    server.teams(&BEN).await.says("Anna").omits("short");
}
