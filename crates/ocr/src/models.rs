//! Where the models' files come from. No file is used unless it has its known hash.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use sha2::{Digest, Sha256};

/// Where the models' makers publish them, under the Apache License 2.0.
pub const HUB: &str = "https://www.modelscope.cn/models/RapidAI/RapidOCR/resolve/v3.10.0/onnx/PP-OCRv6";
const CONNECT_TIME: Duration = Duration::from_secs(10);
const DOWNLOAD_TIME: Duration = Duration::from_secs(300);

/// One model's file.
pub struct ModelFile {
    /// Its folder on the hub.
    part: &'static str,
    name: &'static str,
    bytes: usize,
    sha256: &'static str,
}

pub const DETECTOR: ModelFile = ModelFile {
    part: "det",
    name: "PP-OCRv6_det_small.onnx",
    bytes: 9_929_594,
    sha256: "090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f",
};
pub const RECOGNIZER: ModelFile = ModelFile {
    part: "rec",
    name: "PP-OCRv6_rec_small.onnx",
    bytes: 21_234_383,
    sha256: "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884",
};

/// Why the models cannot be used. It is worded for the host.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("cannot read the model {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("cannot write the model {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("cannot download the model {name} ({cause}). Put it in a folder, and name that in RINGSIDE_OCR_MODELS")]
    Download { name: &'static str, cause: reqwest::Error },
    #[error("{0} is not the model that Ringside knows, by its SHA-256")]
    WrongHash(String),
    #[error("a model has failed: {0}")]
    Failed(String),
}

/// The folder that has the models, and the hub from which it is filled, if it is.
pub struct Models {
    folder: PathBuf,
    hub: Option<String>,
    /// It is held during a download, so that two first requests make one.
    downloading: tokio::sync::Mutex<()>,
}

impl ModelFile {
    fn is(&self, bytes: &[u8]) -> bool {
        hex::encode(Sha256::digest(bytes)) == self.sha256
    }
}

impl Models {
    /// A folder that the host has filled. Nothing is downloaded or written.
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder, hub: None, downloading: Default::default() }
    }

    /// A folder of the bot's own, which is filled from a hub on first use.
    pub fn cached(folder: PathBuf, hub: String) -> Self {
        Self { hub: Some(hub), ..Self::in_folder(folder) }
    }

    /// A file lies in the folder itself, as in the makers' wheel, or below it as on their hub.
    fn path(&self, file: &ModelFile) -> PathBuf {
        Some(self.folder.join(file.part).join(file.name))
            .filter(|path| path.exists())
            .unwrap_or(self.folder.join(file.name))
    }

    /// Downloads the files that the folder lacks, if there is a hub.
    pub async fn fetch(&self) -> Result<(), ModelError> {
        self.fetch_files(&[DETECTOR, RECOGNIZER]).await
    }

    async fn fetch_files(&self, files: &[ModelFile]) -> Result<(), ModelError> {
        let _turn = self.downloading.lock().await;
        for file in files {
            let path = self.path(file);
            match (tokio::fs::metadata(&path).await, &self.hub) {
                (Ok(_), _) => {}
                (Err(cause), None) => return Err(ModelError::Unreadable { path, cause }),
                (Err(_), Some(hub)) => {
                    let url = format!("{}/{}/{}", hub.trim_end_matches('/'), file.part, file.name);
                    let bytes = download(&url, file.bytes)
                        .await
                        .map_err(|cause| ModelError::Download { name: file.name, cause })?;
                    if !file.is(&bytes) {
                        return Err(ModelError::WrongHash(url));
                    }
                    write_whole(&self.folder, &path, &bytes).map_err(|cause| ModelError::Unwritable { path, cause })?;
                }
            }
        }
        Ok(())
    }

    /// A damaged download is deleted, so that the next request fetches it again.
    pub(crate) fn read(&self, file: &ModelFile) -> Result<Vec<u8>, ModelError> {
        let path = self.path(file);
        let bytes = fs::read(&path).map_err(|cause| ModelError::Unreadable { path: path.clone(), cause })?;
        if file.is(&bytes) {
            return Ok(bytes);
        }
        if self.hub.is_some() {
            _ = fs::remove_file(&path);
        }
        Err(ModelError::WrongHash(path.display().to_string()))
    }
}

/// It stops once it has more than the expected bytes.
async fn download(url: &str, expected: usize) -> reqwest::Result<Vec<u8>> {
    let client = reqwest::Client::builder().connect_timeout(CONNECT_TIME).timeout(DOWNLOAD_TIME);
    let client = client.user_agent(concat!("ringside/", env!("CARGO_PKG_VERSION"))).build()?;
    let mut response = client.get(url).send().await?.error_for_status()?;
    let mut bytes = Vec::with_capacity(expected);
    while bytes.len() <= expected
        && let Some(chunk) = response.chunk().await?
    {
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

/// No other process sees half of the file.
fn write_whole(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;

    use axum::routing::get;
    use tempfile::TempDir;

    use super::*;

    /// The hash is that of `abc` in FIPS 180-2.
    const ABC: ModelFile = ModelFile {
        part: "det",
        name: "abc.onnx",
        bytes: 3,
        sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    };

    /// An empty cache, a hub on loopback that serves this for [`ABC`], and its count of requests.
    async fn cache(body: &'static str) -> (Models, TempDir, Arc<AtomicUsize>) {
        let (home, requests) = (TempDir::new().unwrap(), Arc::new(AtomicUsize::new(0)));
        let count = Arc::clone(&requests);
        let serve = async move || (count.fetch_add(1, Relaxed), body).1;
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let hub = format!("http://{}/v3/", listener.local_addr().unwrap());
        tokio::spawn(async { axum::serve(listener, axum::Router::new().route("/v3/det/abc.onnx", get(serve))).await });
        (Models::cached(home.path().join("models"), hub), home, requests)
    }

    #[tokio::test]
    async fn two_first_uses_download_once_and_a_damaged_file_is_fetched_again() {
        let (models, _home, requests) = cache("abc").await;
        tokio::try_join!(models.fetch_files(&[ABC]), models.fetch_files(&[ABC])).unwrap();
        assert_eq!((models.read(&ABC).unwrap(), requests.load(Relaxed)), (b"abc".into(), 1));
        fs::write(models.path(&ABC), "abd").unwrap();
        assert!(matches!(models.read(&ABC), Err(ModelError::WrongHash(_))));
        models.fetch_files(&[ABC]).await.unwrap();
        assert_eq!((models.read(&ABC).unwrap(), requests.load(Relaxed)), (b"abc".into(), 2));
    }

    #[tokio::test]
    async fn a_download_with_another_hash_or_none_at_all_leaves_no_file() {
        let (models, home, _) = cache("abcd").await;
        assert!(matches!(models.fetch_files(&[ABC]).await, Err(ModelError::WrongHash(_))));
        assert!(matches!(models.fetch().await, Err(ModelError::Download { .. })));
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
    }

    #[tokio::test]
    async fn a_hosts_own_folder_is_never_changed() {
        let home = TempDir::new().unwrap();
        let models = Models::in_folder(home.path().into());
        assert!(matches!(models.fetch_files(&[ABC]).await, Err(ModelError::Unreadable { .. })));
        fs::create_dir(home.path().join("det")).unwrap();
        fs::write(home.path().join("det/abc.onnx"), "abd").unwrap();
        assert!(matches!(models.read(&ABC), Err(ModelError::WrongHash(_))) && models.path(&ABC).exists());
    }
}
