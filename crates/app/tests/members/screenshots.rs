//! Sheets from pictures, on recorded text boxes.

use ringside_app::Upload;

use super::*;

const TOP: &str = include_str!("../../../roster/src/screenshots/scans/list-top.json");
const BOTTOM: &str = include_str!("../../../roster/src/screenshots/scans/list-bottom.json");
const CARD: &str = include_str!("../../../roster/src/screenshots/scans/card.json");
const BLANK: &str = r#"{"width": 1080, "boxes": []}"#;
const PASTES: ChannelId = ChannelId(2);

fn uploads(scans: &[&str]) -> Vec<Upload> {
    scans.iter().map(|&scan| Upload { name: "shot.PNG".into(), size: 1, url: scan.into(), is_picture: true }).collect()
}

impl Server {
    async fn send(&self, member: &Member, text: &str, scans: &[&str]) -> Reply {
        self.ask(member, async |request| pastes::take(request, text, &uploads(scans), member.caller.id).await).await
    }

    async fn post_in_paste_channel(&self, member: &Member, text: &str, scans: &[&str]) -> Reply {
        self.set(Change::PasteChannel(Some(PASTES))).await;
        let (text, files, age) = (text.into(), uploads(scans), Default::default());
        let message = ChatMessage { id: MessageId(1), text, files, is_addressed: false, is_edit: false, age };
        self.ask_in(PASTES, true, member, async |request| overhear::hear(request, message).await).await
    }

    async fn fill(&self, member: &Member, draft: &Reply, button: &str, fields: &[&str]) -> Reply {
        self.follow(member, &self.click(member, draft, button).await.form.unwrap().id, fields).await
    }
}

#[tokio::test]
async fn nothing_is_stored_until_its_sender_has_said_whose_it_is_and_saved_it() {
    let server = server().await;
    let draft = server.send(&ANN, "", &[TOP, BOTTOM]).await;
    draft.says("Whose is it?").says("Dark Aegis **9.02K**");
    assert!(!draft.text().contains("[Save]"));
    let draft = server.fill(&ANN, &draft, "Whose is it?", &["Vex", "gardian", "114"]).await;
    let menu = &draft.posts[0].1.menus[0];
    let skill = &menu.options[2][0];
    let draft = server.follow(&ANN, &menu.id, &[skill]).await;
    assert!(server.click(&BEN, &draft, "Save").await.refusal.is_some() && server.items().is_empty());
    server.click(&ANN, &draft, "Save").await.says("1 fighter added").says("27 other stats").says(skill);
}

#[tokio::test]
async fn a_stat_list_is_its_senders_own_fighters_and_a_card_is_only_that_of_a_name_on_it() {
    let server = server().await;
    server.paste(&ANN, &sheet("Vex", 400)).await;
    let draft = server.send(&ANN, "", &[TOP]).await;
    assert!(draft.says("Update **Vex**").posts[0].1.menus.iter().all(|menu| !menu.prompt.contains("Technique")));
    draft.says("ATK **446K** (was 400,017)");
    server.send(&ANN, "", &[CARD]).await.says("❓ Whose is it? For a new fighter I need the name.");
    server.send(&ANN, "Aldrovane", &[CARD]).await.says("Add **Aldrovane**");
    server.paste(&BEN, "Name: Aldrovane Class: Magister Level: 170 Rating: 30M").await;
    server.send(&BEN, "", &[CARD]).await.says("Update **Aldrovane**");
}

#[tokio::test]
async fn a_second_message_adds_to_an_unsaved_draft_and_a_correction_is_what_is_saved() {
    let server = server().await;
    server.send(&ANN, "Name: Vex Class: Guardian Level: 114", &[TOP]).await.says("Not read: 14 other stats");
    let draft = server.send(&ANN, "", &[BOTTOM]).await;
    draft.says("Read from 2 pictures").says("Add **Vex**");
    let text = server.click(&ANN, &draft, "Correct it").await.text().replace("446K", "448K");
    server.fill(&ANN, &draft, "Correct it", &[&text]).await.says("ATK 448K");
    server.send(&ANN, "", &[BOTTOM]).await.says("Read from 1 picture");
}

#[tokio::test]
async fn saving_the_first_of_two_drafts_of_one_list_loses_no_row_of_the_second() {
    let server = server().await;
    let first = server.send(&ANN, "Name: Vex Class: Guardian Level: 114", &[TOP]).await;
    server.send(&ANN, "", &[BOTTOM]).await;
    server.click(&ANN, &first, "Save").await.says("27 other stats");
}

#[tokio::test]
async fn another_picture_gets_a_short_answer_and_in_the_paste_channel_none_and_loses_no_typed_sheet() {
    let server = server().await;
    server.send(&ANN, "", &[BLANK]).await.says("I see no stats");
    server.send(&ANN, "", &[TOP; 7]).await.says("at most 6 pictures");
    assert_eq!(server.post_in_paste_channel(&ANN, "look at this", &[BLANK]).await.text(), "");
    server.post_in_paste_channel(&ANN, &sheet("Vex", 400), &[BLANK]).await.says("1 fighter added");
}

#[tokio::test]
async fn a_draft_in_the_paste_channel_does_not_name_a_private_fighter() {
    let server = server().await;
    let receipt = server.paste(&ANN, &sheet("Hushed", 400)).await;
    server.click(&ANN, &server.click(&ANN, &receipt, "Who sees it").await, "Only me").await;
    let public = server.post_in_paste_channel(&ANN, "", &[TOP]).await;
    assert!(!public.text().contains("Hushed"), "{}", public.text());
    server.click(&ANN, &public, "Show me").await.says("Update **Hushed**");
}
