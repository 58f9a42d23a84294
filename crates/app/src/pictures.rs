//! Recognises the text in users' pictures, within limits and in the queue. A picture is only ever in memory.

use std::sync::Arc;

use async_trait::async_trait;
use itertools::Itertools;
use ringside_engine::odds::Effort;
use ringside_engine::scan::Scan;
use ringside_ocr::{Models, OcrError, Reader};

use crate::queue::Lane;
use crate::{Audience, Denial, Error, Request, Upload};

/// Reads one picture after another, until it is dropped.
pub type ReadPicture = Box<dyn Fn(&[u8]) -> Result<Scan, OcrError>>;

/// What turns pictures into text.
#[async_trait]
pub trait Ocr: Send + Sync {
    /// Does what needs no turn in the queue: it refuses files by their headers, and waits for a first download.
    async fn prepare(&self, files: &[Vec<u8>]) -> Result<(), OcrError>;

    fn load(&self) -> Result<ReadPicture, OcrError>;
}

#[async_trait]
impl Ocr for Models {
    async fn prepare(&self, files: &[Vec<u8>]) -> Result<(), OcrError> {
        files.iter().try_for_each(|file| ringside_ocr::check_header(file))?;
        Ok(self.fetch().await?)
    }

    fn load(&self) -> Result<ReadPicture, OcrError> {
        let reader = Reader::load(self)?;
        Ok(Box::new(move |file| reader.read(file)))
    }
}

/// The cause may name the host's folders, so it goes only to the log.
fn refusal(why: impl Into<OcrError>) -> Error {
    match why.into() {
        OcrError::Picture(why) => Error::refused(why),
        OcrError::Model(why) => {
            tracing::warn!("pictures cannot be read: {why}");
            Denial::NoModels.into()
        }
    }
}

impl Request<'_> {
    pub(crate) async fn scan(self, pictures: &[&Upload]) -> Result<Vec<Scan>, Error> {
        let ocr = Arc::clone(self.app.ocr.as_ref().ok_or(Denial::NoOcr)?);
        ringside_ocr::check_sizes(&pictures.iter().map(|picture| picture.size).collect_vec()).map_err(refusal)?;
        // A place in the queue comes first, since it is what bounds the pictures that are held in memory.
        let ticket = self.app.queue.join(Lane::Pictures, self.guild()?, self.caller().id)?;
        self.defer(Audience::Caller).await?;
        let mut files = Vec::new();
        for picture in pictures {
            files.push(self.download_bytes(picture).await?);
        }
        ocr.prepare(&files).await.map_err(refusal)?;
        let effort = Effort::new(files.len() as u32 + 1, None);
        self.run_job_in(ticket, effort, move |effort, _| {
            effort.spend().map_err(Error::refused)?;
            let read = ocr.load().map_err(refusal)?;
            let scan = |file: Vec<u8>| {
                let scan = read(&file).map_err(refusal)?;
                effort.spend().map_err(Error::refused).map(|()| scan)
            };
            files.into_iter().map(scan).collect()
        })
        .await
    }
}
