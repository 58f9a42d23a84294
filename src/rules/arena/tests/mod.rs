use super::content::Content;
pub fn content() -> &'static Content {
    static CONTENT: std::sync::LazyLock<Content> = std::sync::LazyLock::new(|| Content::load(&[]).unwrap());
    &CONTENT
}
