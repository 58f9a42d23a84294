//! Bounds the work on battles' pictures and win chances, however many battles want them at once.

use std::num::NonZero;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ringside_engine::{BattleId, GuildId};
use ringside_message::Post;
use ringside_referee::{PostExtra, QueuedPost};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::battles::transaction;
use crate::{App, Error};

/// A board that has waited this long goes without its win chance, which is most of its cost.
const PATIENCE: Duration = Duration::from_secs(1);
/// A review that has waited this long is left out, or the line would grow for as long as battles end faster than it moves.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const UNREVIEWED: &str = "📈 I am too busy to draw this battle's chart and animation.";
const UNDRAWN: &str = "⚠️ The pictures of this battle could not be drawn.";

/// The limits on how many battles' pictures and win chances are worked on at once.
pub struct RenderPool {
    boards: Semaphore,
    /// A review takes seconds, so reviews wait in a line of their own.
    reviews: Semaphore,
}

impl Default for RenderPool {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get).min(8);
        Self { boards: Semaphore::new(cores), reviews: Semaphore::new(1) }
    }
}

/// A post whose picture panics goes without it.
pub async fn attach_images(
    app: &Arc<App>,
    guild: GuildId,
    battle: BattleId,
    mut queued_post: QueuedPost,
) -> Result<Post, Error> {
    let asked = Instant::now();
    let _place = match queued_post.extra {
        PostExtra::None | PostExtra::Window | PostExtra::ClosePanel => return Ok(queued_post.post),
        PostExtra::Review => match timeout(LONGEST_WAIT, app.render_pool.reviews.acquire()).await {
            Ok(place) => place,
            Err(_) => return Ok(Post::text(UNREVIEWED)),
        },
        _ => app.render_pool.boards.acquire().await,
    };
    if let PostExtra::Board { chances } | PostExtra::Panel { chances } = &mut queued_post.extra {
        *chances &= asked.elapsed() < PATIENCE;
    }
    let theme = app.theme(guild).await?;
    let bare = queued_post.post.clone();
    let games = app.games;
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
