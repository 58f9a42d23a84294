//! Bounds the work on battles' pictures and win chances, however many battles want them at once.

use std::num::NonZero;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::{Bot, Fault};
use crate::host::{Extra, QueuedPost};
use crate::store::{GuildId, Thread};
use crate::view::Post;

/// A board that has waited this long goes without its win chance, which is most of its cost.
const PATIENCE: Duration = Duration::from_secs(1);
/// A review that has waited this long is left out, or the line would grow for as long as battles end faster than it moves.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const UNREVIEWED: &str = "📈 I am too busy to draw this battle's chart and animation.";
const UNDRAWN: &str = "⚠️ The pictures of this battle could not be drawn.";

/// The limits on how many battles' pictures and win chances are worked on at once.
pub struct RenderPool {
    boards: Semaphore,
    /// One takes seconds, so they have a line of their own.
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
    bot: &Arc<Bot>,
    guild: GuildId,
    thread: &Thread,
    mut queued_post: QueuedPost,
) -> Result<Post, Fault> {
    let asked = Instant::now();
    let _place = match queued_post.extra {
        Extra::None | Extra::Window | Extra::ClosePanel => return Ok(queued_post.post),
        Extra::Review => match timeout(LONGEST_WAIT, bot.render_pool.reviews.acquire()).await {
            Ok(place) => place,
            Err(_) => return Ok(Post::text(UNREVIEWED)),
        },
        _ => bot.render_pool.boards.acquire().await,
    };
    if let Extra::Board { chances } | Extra::Panel { chances } = &mut queued_post.extra {
        *chances &= asked.elapsed() < PATIENCE;
    }
    let (theme, bare) = (bot.theme(guild).await?, queued_post.post.clone());
    match bot
        .read_battle(
            guild,
            (thread.channel, Some(thread.battle)),
            |battle| Ok(battle.attach_images(queued_post, theme)),
        )
        .await
    {
        Err(Fault::Panic) if bare.text.is_empty() => Ok(Post::text(UNDRAWN)),
        Err(Fault::Panic) => Ok(bare),
        attached => attached,
    }
}
