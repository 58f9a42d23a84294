use super::*;
use crate::samples::tests::glossary;

#[test]
fn dump() {
    let g = glossary();
    let mut out = String::new();
    for name in g.topics.suggest("") {
        let p = page(
            Markup::Plain,
            g.content,
            g.topics.get(name).unwrap(),
            Grade { rank: 24.try_into().unwrap(), level: 113.try_into().unwrap() },
        );
        out += &format!("## {}\n{}\n", p.title, p.body());
    }
    std::fs::write("/tmp/desc.txt", out).unwrap();
}
