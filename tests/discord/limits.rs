//! Too much, too often, and text that tries to be more than text.

use serde_json::json;

use crate::fake::{GENERAL, Server};
use crate::{ANN, BEN, assert_says};

#[tokio::test]
async fn an_oversized_file_is_refused_by_its_limit_and_never_downloaded() {
    let (server, _bot) = Server::start().await;
    let file = json!({ "file": { "file": "x".repeat((2 << 20) + 1) } });
    for (path, limit) in [("roster add", "2 MB"), ("boss upload", "64 KB"), ("dice add", " KB"), ("bracket", " KB")] {
        assert_says(&server.slash(ANN, GENERAL, path, file.clone()).await, &["at most", limit]);
    }
    assert_eq!(server.world(|world| world.downloads), 0);
}

#[tokio::test]
async fn a_members_flood_is_refused_and_another_member_is_served() {
    let (server, _bot) = Server::start().await;
    // The allowance comes back at two requests a second, so twice the limit runs out on a slow machine too.
    let mut refusals = Vec::new();
    for _ in 0..12 {
        for interaction in [(); 20].map(|()| server.type_in(ANN, GENERAL, "help", json!({}))) {
            refusals.extend(Some(server.reply(interaction).await).filter(|reply| reply.is_refusal()));
        }
    }
    assert!(refusals.len() <= 120);
    assert_says(&refusals[0], &["120 requests a minute"]);
    assert!(!server.slash(BEN, GENERAL, "help", json!({})).await.is_refusal());
}

#[tokio::test]
async fn a_name_stays_text_in_queries_messages_and_pictures() {
    let (server, _bot) = Server::start().await;
    let names = ["x'); DROP TABLE teams;--", "<@22> @everyone </text>&"];
    for name in names {
        let text = format!("Name: {name}\nClass: Guardian\nLevel: 113\nRating: 7M");
        assert_says(&server.slash(ANN, GENERAL, "roster add", json!({ "text": text })).await, &["1 fighter added"]);
    }
    let name = format!("{} 2", names[0]);
    let team = server.slash(ANN, GENERAL, "team set", json!({ "name": name, "fighters": names[1] })).await;
    assert!(team.files[0].1.starts_with(b"\x89PNG"));
    let watch = json!({ "a": name, "b": names[1], "rules": 1, "round_cap": 1 });
    server.post(server.thread_of(&server.slash(ANN, GENERAL, "battle watch", watch).await), 0, "📈").await;
    for sent in server.world(|world| world.messages.clone()) {
        assert!(!sent.text().contains("@everyone") && !sent.text().contains("<@22>"), "{}", sent.text());
        assert_eq!(sent.body["allowed_mentions"], json!({ "parse": [], "users": [], "roles": [] }));
    }
}
