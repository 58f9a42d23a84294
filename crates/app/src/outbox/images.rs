//! Draws a battle's pictures and works out its win chances, in the queue.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ringside_engine::GuildId;
use ringside_message::Post;
use ringside_referee::{PostExtra, QueuedPost};
use ringside_store::Thread;
use tokio::time::timeout;

use crate::battles::transaction;
use crate::queue::Lane;
use crate::{App, Error};

/// A board that has waited this long goes without its win chance, which is most of its cost.
const PATIENCE: Duration = Duration::from_secs(1);
/// A review that has waited this long is left out, or the line would grow for as long as battles end faster than it moves.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const UNREVIEWED: &str = "📈 I am too busy to draw this battle's chart and animation.";
const UNDRAWN: &str = "⚠️ The pictures of this battle could not be drawn.";

/// A post whose picture panics goes without it.
pub async fn attach_images(
    app: &Arc<App>,
    guild: GuildId,
    thread: &Thread,
    mut queued_post: QueuedPost,
) -> Result<Post, Error> {
    let asked = Instant::now();
    let lane = match queued_post.extra {
        PostExtra::None | PostExtra::Invite(_) => return Ok(queued_post.post),
        PostExtra::Review => Lane::Review,
        _ => Lane::Board,
    };
    let ticket = app.queue.join_for_thread(lane, guild);
    let patience = if lane == Lane::Review { LONGEST_WAIT } else { Duration::MAX };
    let Ok(_turn) = timeout(patience, ticket.turn()).await else { return Ok(Post::text(UNREVIEWED)) };
    if let PostExtra::Board { chances } | PostExtra::Panel { chances } = &mut queued_post.extra {
        *chances &= asked.elapsed() < PATIENCE;
    }
    let theme = app.theme(guild, thread.opened_by).await?;
    let bare = queued_post.post.clone();
    let (games, battle) = (app.games, thread.battle);
    let attached = async {
        let battle = app.transact(guild, move |guild| transaction::load(games, guild, battle)).await?;
        app.work(move || battle.attach_images(queued_post, theme)).await
    };
    match attached.await {
        Err(Error::Panic) if bare.text.is_empty() => Ok(Post::text(UNDRAWN)),
        Err(Error::Panic) => Ok(bare),
        attached => attached,
    }
}
