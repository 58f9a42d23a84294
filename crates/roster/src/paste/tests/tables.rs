//! Sheets in rows: spreadsheets, Markdown, and the roster's own export.

use super::*;

const ROWS: [[&str; 8]; 3] = [
    ["Name", "Class", "Level", "ATK", "DEF", "HP", "SPD", "Techniques"],
    ["Ovrin", "Guardian", "114", "402K", "468K", "2.14M", "331K", "Valor Surge / Hamper Strike"],
    ["Lucky Charm", "Destroyer", "112", "351K", "264K", "1.41M", "238K", ""],
];

fn table(delimiter: &str) -> String {
    ROWS.iter().map(|row| row.join(delimiter)).join("\n")
}

fn expected() -> Vec<Fighter> {
    let sheets = ROWS[1..]
        .iter()
        .flat_map(|row| ROWS[0].iter().zip(row))
        .map(|(label, value)| format!("{label}: {value}"))
        .join("\n");
    reading(&sheets).into_fighters()
}

#[test]
fn a_table_is_its_rows_as_templates_however_it_was_saved() {
    let markdown = table(" | ").lines().map(|line| format!("| {line} |")).join("\n").replacen(
        '\n',
        "\n|---|:--|--:|---|---|---|---|---|\n",
        1,
    );
    for text in [
        table(","),
        table("\t"),
        table("    "),
        format!("{}-", ROWS.iter().map(|row| row.map(|cell| format!("{cell:<13}")).join("  ")).join("\n")),
        table(";").replace('.', ","),
        table(", ").to_uppercase().replace("OVRIN", "Ovrin").replace("LUCKY CHARM", "Lucky Charm"),
        table(",")
            .replace("402K", "\"402,000\"")
            .replace("Valor Surge / Hamper Strike", "\"Valor Surge,\nHamper Strike\""),
        format!(
            "Week 12 roster,,,\n,,,\n\n{}\n,,,,,,,\nTotal,,,753K,,,,\nthanks, all",
            table(",").replace('\n', "\r\n\r\n")
        ),
        table(",").replace("Name", "Player").replace("ATK", "Atack (K)").replace("402K", "402").replace("351K", "351"),
        markdown,
    ] {
        let result = reading(&text);
        assert_eq!(result.problems, [], "{text}");
        assert_eq!(result.into_fighters(), expected(), "{text}");
    }
    assert_eq!(expected().len(), 2);
}

#[test]
fn a_title_and_an_unknown_column_are_listed_as_skipped() {
    let text = "Our roster\nNotes,Name,Class,Class Level,Level,Rating\naway,Vex,Sage,241,112,5.5M";
    assert_eq!(
        (only(reading(text)).fighter.level.get(), skipped(text)),
        (112, ["Our roster", "Notes", "Class Level", "away", "241"].map(String::from).to_vec())
    );
}

#[test]
fn a_skills_rank_and_level_may_have_columns_of_their_own() {
    let text = "Name,Class,Level,Rating,Technique 1,Technique 1 Rank,Technique 1 Level,Pet,Level\nVex,Guardian,112,5.5M,Valor Surge,Divine +2,110,Armopi,101";
    assert_eq!(build(&only(reading(text)).fighter), "Valor Surge Divine +2 Lv 110; Armopi Lv 101");
}

#[test]
fn a_bad_row_is_refused_alone_and_its_fix_lands_in_its_cell() {
    let result = reading(&table(",").replace("402K", "402,000"));
    assert_eq!((result.accepted.len(), result.problems[0].line), (1, Line(2)));
    assert!(result.problems[0].message.contains("9 cells under 8 headings"));
    let text = table(",").replace('\n', "\r\n").replace("Lucky Charm", "\"Lucky Charm\"").replace("1.41M", "\"1.41K\"");
    assert_eq!(reading(&fixed(&text, &[], "HP 1.41M")).into_fighters(), expected());
}

#[test]
fn the_exported_table_reads_back_and_keeps_names_as_text() {
    let names = ["=1+1", "+x", "-x", "@x", "'quoted", "007", "TRUE", "Total", "a,\"b\";c", "Name"];
    let mut fighters = sample_roster().fighters;
    fighters.extend(names.map(|name| Fighter {
        name: name.into(),
        ..with("Charm 2: Rebound\nOwns: Edge Strike, Stone Skin Epic").fighter
    }));
    let table = spreadsheet(glossary().content, &fighters);
    let result = read_bytes(table.as_bytes(), glossary()).complete(&[]);
    assert_eq!((&result.problems, &result.skipped), (&vec![], &vec![]));
    let templates = |fighters: &[Fighter]| {
        fighters.iter().map(|fighter| filled_template(glossary().content, fighter)).collect_vec()
    };
    assert_eq!(templates(&result.into_fighters()), templates(&fighters));
    let records = csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap);
    assert!(records.into_iter().all(|record| record.iter().all(|cell| !cell.starts_with(['=', '+', '-', '@']))));
    assert!(table.contains("\n'007,"));
}
