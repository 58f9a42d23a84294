#[test]
fn loads() {
    super::content::Content::load(&[]).unwrap();
}
