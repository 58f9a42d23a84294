//! A name is one thing in its camp, and means the nearest.

use super::*;

#[tokio::test]
async fn a_team_and_a_fighter_cannot_share_a_name() {
    let server = server().await;
    server.paste(&ANN, &[sheet("Ysolde", 401), sheet("Weak", 402)].concat()).await;
    for member in [&*BEN, &*RED_PLAYER] {
        server.set_team(member, "YSOLDE", "Weak").await.says("there is already a fighter called YSOLDE");
    }
    server.paste(&BEN, "Team: Ysolde = Weak").await.says("is not saved");
    server.set_team(&ANN, "Dawn", "Ysolde").await;
    server.paste(&BEN, &sheet("Dawn", 403)).await.says("there is already a team called Dawn");
}

#[tokio::test]
async fn each_camp_has_its_own_namesake_and_the_farther_one_is_still_in_reach() {
    let server = server().await;
    server.paste(&RED_PLAYER, &sheet("Vex", 402)).await;
    server.paste(&BLUE_PLAYER, &sheet("Vex", 403)).await;
    server.paste(&MANAGER, &sheet("Vex", 401)).await;
    server.set_team(&MANAGER, "Solo", "Vex").await;
    for (member, atk) in [(&*ANN, "401"), (&*RED_CAPTAIN, "402"), (&*BLUE_PLAYER, "403")] {
        server.show(member, "Vex").await.says(atk);
    }
    server.show(&RED_CAPTAIN, "Vex (server)").await.says("401");
    server.teams(&RED_CAPTAIN).await.says("server");
    server.move_to(&RED_PLAYER, "Vex", "The whole server").await.says("there is already a fighter called Vex");
}

#[tokio::test]
async fn a_shadowed_sheet_keeps_its_name_when_it_is_edited() {
    let server = server().await;
    server.paste(&ANN, &sheet("Vex", 401)).await;
    let question = server.paste(&ANN, "Name: Vex Class: Sage Level: 110 Rating: 5M").await;
    server.click(&ANN, &question, "Keep as another").await;
    let form =
        server.ask(&ANN, async |request| fighters::edit(request, "Vex (server)".into()).await).await.form.unwrap();
    server.follow(&ANN, &form.id, &[&form.fields[0].text.replace("401", "409")]).await.says("1 fighter updated");
    server.show(&BEN, "Vex").await.says("409");
    assert_eq!(server.names(), [("Vex".into(), Camp::Server), ("Vex".into(), Camp::Member(ANN.caller.id))]);
}

#[tokio::test]
async fn a_removal_takes_only_the_very_name() {
    let server = server().await;
    server.paste(&ANN, &[sheet("Ace", 401), sheet("Ace!", 402)].concat()).await;
    server.set_team(&ANN, "Duo", "Ace").await;
    server.remove(&ANN, "ace!").await.says("Removed Ace");
    server.remove(&ANN, "Ace!").await.says("there is no fighter");
    server.ask(&ANN, async |request| teams::remove(request, "Duo!".into()).await).await.says("there is no team");
    assert_eq!(server.names(), [("Ace".into(), Camp::Server), ("Duo".into(), Camp::Server)]);
}

#[tokio::test]
async fn another_name_in_the_edit_form_renames_the_fighter_in_its_teams_too() {
    let server = server().await;
    server.paste(&ANN, &[sheet("Old", 401), sheet("Taken", 402)].concat()).await;
    server.set_team(&BEN, "Duo", "Old").await;
    let form = server.ask(&ANN, async |request| fighters::edit(request, "Old".into()).await).await.form.unwrap();
    let renamed = |name| form.fields[0].text.replace("Old", name);
    server.follow(&ANN, &form.id, &[&renamed("Taken")]).await.says("there is already a fighter called Taken");
    server.follow(&ANN, &form.id, &[&renamed("New")]).await.says("it was called Old");
    server.teams(&BEN).await.says("New");
    server.show(&BEN, "Taken").await.says("402");
    assert_eq!(server.names().len(), 3);
}

#[tokio::test]
async fn editing_the_name_in_a_message_renames_the_fighter_that_it_added() {
    let server = server().await;
    server.say(&ANN, 1, false, &sheet("Isolde", 401)).await;
    server.say(&ANN, 1, true, &sheet("Ysolde", 401)).await;
    assert_eq!(server.names(), [("Ysolde".into(), Camp::Server)]);
}

#[tokio::test]
async fn a_button_from_before_a_restore_opens_nothing_that_came_after_it() {
    let server = server().await;
    server.paste(&ANN, &[sheet("Anna", 401), sheet("Secret", 402)].concat()).await;
    let backup = tempfile::TempDir::new().unwrap();
    let copy = open_store(backup.path(), server.app.games);
    server.store().copy(GUILD, &copy).unwrap();
    let public = server.odds(&ANN, ["Anna", "Anna"], None).await;
    std::fs::copy(copy.file(GUILD), server.store().file(GUILD)).unwrap();
    server.odds(&BEN, ["Anna", "Secret"], Some(Audience::Caller)).await;
    server.click(&BEN, &public, "Why").await.says("no longer kept");
}
