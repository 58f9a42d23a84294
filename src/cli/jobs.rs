//! Plays a command's fights on its threads, with a progress bar if standard error is a terminal.

use std::sync::mpsc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use ringside_engine::odds::Effort;

use super::Failure;
use super::args::{StudyArgs, Threads};

const REDRAW: Duration = Duration::from_millis(250);
const STEPS: u64 = 1_000;

impl StudyArgs {
    pub fn effort(&self, usual_fights: u32) -> Effort {
        Effort::new(self.fights.unwrap_or(usual_fights), Some(Duration::from_secs(self.seconds)))
    }
}

/// Also gives the seconds that it took.
pub fn run_job<T: Send, E: Into<Failure> + Send>(
    Threads { threads }: Threads,
    effort: Effort,
    work: impl FnOnce(&Effort) -> Result<T, E> + Send,
) -> Result<(T, f64), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build()?;
    let bar = ProgressBar::new(STEPS).with_style(ProgressStyle::with_template("{bar:40} {percent}%  Ctrl-C cancels")?);
    let ((working, done), effort, start) = (mpsc::channel::<()>(), &effort, Instant::now());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while done.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((STEPS as f64 * effort.progress().unwrap_or(0.0)) as u64);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        Ok((pool.install(|| work(effort)).map_err(Into::into)?, start.elapsed().as_secs_f64()))
    })
}
