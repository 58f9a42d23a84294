//! Taking changes back.

use super::*;

#[tokio::test]
async fn undo_takes_back_all_of_a_paste_and_can_be_undone_in_turn() {
    let server = server().await;
    server.paste(&ANN, &sheet("Anna", 401)).await;
    let receipt = server.paste(&ANN, &(sheet("Anna", 409) + &sheet("Benno", 402) + "Team: Duo = Anna, Benno")).await;
    server.click(&BEN, &receipt, "Undo").await.says("only whoever made that change");
    let undone = server.click(&ANN, &receipt, "Undo").await;
    server.export(&ANN).await.says("401017").omits("Benno");
    assert_eq!(server.names().len(), 1);
    server.click(&ANN, &undone, "Undo").await;
    server.teams(&ANN).await.says("Benno");
    server.show(&ANN, "Anna").await.says("409");
}

#[tokio::test]
async fn an_old_undo_does_not_wipe_out_a_later_change_or_a_later_move() {
    let server = server().await;
    server.paste(&ANN, &sheet("Anna", 401)).await;
    let first = server.paste(&ANN, "Name: Anna ATK: 402,000").await;
    let second = server.paste(&MANAGER, "Name: Anna ATK: 403,000").await;
    server.click(&ANN, &first, "Undo").await.says("changed again since");
    server.click(&MANAGER, &second, "Undo").await;
    server.move_to(&ANN, "Anna", "Only me").await;
    server.click(&ANN, &first, "Undo").await;
    server.show(&ANN, "Anna").await.says("401").says("Seen by <@2> only");
}

#[tokio::test]
async fn a_move_is_taken_back_after_an_edit_and_the_edit_stands() {
    let server = server().await;
    server.paste(&RED_PLAYER, &sheet("Rosa", 401)).await;
    let moved = server.move_to(&RED_PLAYER, "Rosa", "The whole server").await;
    server.paste(&RED_PLAYER, "Name: Rosa ATK: 402,000").await;
    server.click(&RED_PLAYER, &moved, "Undo").await;
    server.show(&RED_PLAYER, "Rosa").await.says("402").says("Seen by <@&11> only");
}

#[tokio::test]
async fn a_removed_fighter_comes_back_to_its_teams_unless_its_name_is_taken() {
    let server = server().await;
    server.paste(&ANN, &[sheet("Anna", 401), sheet("Benno", 402)].concat()).await;
    server.set_team(&BEN, "Duo", "Anna, Benno").await;
    let receipt = server.remove(&ANN, "Anna").await;
    receipt.says("a fighter short: Duo");
    server.paste(&BEN, &sheet("Anna", 403)).await;
    server.teams(&BEN).await.says("Duo is 1 fighter short");
    server.click(&ANN, &receipt, "Undo").await.says("there is already a fighter called Anna");
    server.remove(&BEN, "Anna").await;
    server.click(&ANN, &receipt, "Undo").await;
    server.teams(&BEN).await.says("Anna").omits("short");
}

#[tokio::test]
async fn a_sheet_goes_back_through_its_versions_for_those_who_may_change_it() {
    let server = server().await;
    for atk in [401, 402, 403] {
        server.paste(&ANN, &sheet("Anna", atk)).await;
    }
    server.show(&BEN, "Anna").await.omits("Earlier");
    let newest = server.show(&ANN, "Anna").await;
    server.click(&BEN, &newest, "Earlier").await.omits("402");
    let earlier = server.click(&ANN, &newest, "Earlier").await;
    let earliest = server.click(&ANN, earlier.says("402"), "Earlier").await;
    server.click(&ANN, earliest.says("401").omits("[◀ Earlier]"), "Go back to this").await.says("[Undo]");
    server.show(&BEN, "Anna").await.says("401");
}

#[tokio::test]
async fn an_edit_of_a_team_has_undo_in_the_editor() {
    let server = server().await;
    server.paste(&ANN, &sheet("Anna", 401)).await;
    server.set_team(&ANN, "Solo", "Anna").await;
    let edited = server.click(&ANN, server.edit_team(&ANN, "Solo").await.omits("[Undo]"), "Clear").await;
    server.click(&ANN, edited.says("✎"), "Undo").await.omits("✎");
    server.teams(&ANN).await.omits("✎");
}

#[tokio::test]
async fn a_draft_is_its_members_alone_and_outlives_another_save() {
    let server = server().await;
    server.paste(&ANN, &sheet("Anna", 401)).await;
    server.set_team(&ANN, "Solo", "Anna").await;
    server.click(&ANN, &server.edit_team(&ANN, "Solo").await, "Clear").await.says("✎");
    let others = server.edit_team(&MANAGER, "Solo").await;
    server.click(&MANAGER, &server.click(&MANAGER, others.omits("✎"), "Place").await, "Save").await;
    let again = server.edit_team(&ANN, "Solo").await;
    server.click(&ANN, again.says("saved anew").says("✎"), "Save").await.says("✎");
    server.edit_team(&MANAGER, "Solo").await.says("✎").omits("saved anew");
}
