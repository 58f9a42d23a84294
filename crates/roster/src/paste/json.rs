//! The published shape of a roster export, read and written.

use itertools::Itertools;
use std::sync::LazyLock;

use regex::Regex;
use ringside_arena::content::{Content, SkillKind};
use ringside_arena::fighter::{Equipped, Fighter, Form, GameId, Listing};
use ringside_arena::rank::{Level, Quality, Rank, SkillRank};
use ringside_arena::stat::{Bases, Element, MAX_POINTS, MAX_SHARE, Pair, Stat};
use ringside_arena::unseen::Unseen;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Number, Value, json};

use super::draft::{Draft, PetDraft, SkillDraft};
use super::text::{Contents, Text};
use super::{Excerpt, Line, Problem};
use crate::glossary::Glossary;
use crate::paste::PasteError;

/// Each stat's keys for its percentage and for its flat part.
const KEYS: [(Stat, &str, &str); 36] = [
    (Stat::Hp, "", "hp"),
    (Stat::Atk, "", "atk"),
    (Stat::Def, "", "def"),
    (Stat::Spd, "", "spd"),
    (Stat::ElementalMastery, "", "mast"),
    (Stat::PhysicalMastery, "", "kfm"),
    (Stat::ElementalRes, "", "eres"),
    (Stat::PhysicalRes, "", "kfr"),
    (Stat::EffectHit, "", "erate"),
    (Stat::EffectRes, "", "edodge"),
    (Stat::Movement, "", "move"),
    (Stat::CritRate, "cr", "crv"),
    (Stat::CritDmg, "cd", "critpowerv"),
    (Stat::CritRes, "critres", "crav"),
    (Stat::BlockRate, "blockrate", "bv"),
    (Stat::BlockEfficiency, "blockeff", "blockvaluev"),
    (Stat::Accuracy, "blockavoid", "bav"),
    (Stat::DmgBoost, "boost", ""),
    (Stat::DmgRes, "dmgres", ""),
    (Stat::PvpBonus, "pvpadd", ""),
    (Stat::PvpRes, "pvpres", ""),
    (Stat::HealingBoost, "cureadd", "cureaddv"),
    (Stat::HealingReceived, "becureadd", "becureaddv"),
    (Stat::FinalHealing, "finalcure", ""),
    (Stat::Dodge, "dodge", ""),
    (Stat::Blind, "blind", ""),
    (Stat::DamageDealt, "sadd", ""),
    (Stat::DamageReduction, "sred", ""),
    (Stat::DamageTaken, "svuln", ""),
    (Stat::IgnoreDef, "defignore", "defignorev"),
    (Stat::FinalDamage, "finaldmg", ""),
    (Stat::FinalDamageOnFighters, "finalchar", ""),
    (Stat::TargetHpDamage, "dmgbytargethp", ""),
    (Stat::MissingHpStep, "exstep", ""),
    (Stat::MissingHpGain, "exunit", ""),
    (Stat::MissingHpLimit, "exmax", ""),
];

const ENTRY_KEYS: [&str; 20] = [
    "id",
    "name",
    "cls",
    "level",
    "subRank",
    "rank",
    "rating",
    "rankPos",
    "sheet",
    "techs",
    "charms",
    "guessedSkills",
    "pet",
    "petForm",
    "petLevel",
    "petQuality",
    "owns",
    "rival",
    "estimate",
    "unseen",
];

/// The keys that share each base, in the order of the fields of [`Bases`].
const BASE_KEYS: [&[&str]; 6] = [
    &["BaseElementMaster", "BaseElementResistance", "BaseKongFuMaster", "BaseKongFuResistance"],
    &["BaseElementAdd", "BaseElementReduce"],
    &[
        "BaseCritRatePercentValue",
        "BaseCritAvoidPercentValue",
        "BaseBlockPercentValue",
        "BaseBlockAvoidPercentValue",
        "BaseCureAdd",
        "BaseBeCureAdd",
    ],
    &["BaseEffectRate", "BaseEffectDodge"],
    &["PlayerSkillDmgReduceScale"],
    &["ProSkillDmgReduceScale"],
];

/// Each Affinity and Aegis, with its group and its key there.
fn elemental_keys() -> impl Iterator<Item = (Stat, &'static str, String)> {
    let elements = Element::MAGICAL.into_iter().filter_map(|element| Some((format!("{element:?}"), element.stats()?)));
    elements.flat_map(|(key, (affinity, aegis))| [(affinity, "aff", key.clone()), (aegis, "aegis", key)])
}

pub fn published(content: &Content, fighter: &Fighter) -> Value {
    let mut sheet = json!({});
    for (stat, share_key, flat_key) in KEYS {
        let parts = [(share_key, json!(fighter.sheet[stat].share)), (flat_key, json_number(fighter.sheet[stat].flat))];
        for (key, value) in parts {
            if !key.is_empty() {
                sheet[key] = value;
            }
        }
    }
    for (stat, group, key) in elemental_keys() {
        sheet[group][key] = json_number(fighter.sheet[stat].flat);
    }
    let Bases { mastery, affinity, value, effect, pvp_scale, class_scale } = fighter.bases;
    for (keys, base) in BASE_KEYS.iter().zip([mastery, affinity, value, effect, pvp_scale, class_scale]) {
        for key in *keys {
            sheet["bases"][key] = json_number(base);
        }
    }
    let Unseen { like, lent, stats, skills, pet, ranks, levels, details, digits } = &fighter.unseen;
    let has_details = !(ranks.is_empty() && levels.is_empty() && details.is_empty() && digits.is_empty());
    let [(techs, more_techs), (charms, more_charms)] = SkillKind::BOTH.map(|kind| split_off_guesses(fighter, kind));
    json!({
        "id": fighter.listing.player_id,
        "name": fighter.name,
        "cls": fighter.class,
        "level": fighter.level,
        "subRank": content.tables.rank(fighter.rank).internal,
        "rank": fighter.rank,
        "rating": fighter.listing.rating,
        "rankPos": fighter.listing.place,
        "sheet": sheet,
        "techs": techs,
        "charms": charms,
        "guessedSkills": ([more_techs, more_charms].concat()),
        "pet": fighter.pet.map(|pet| pet.id),
        "petForm": fighter.pet.map(|pet| pet.form),
        "petLevel": fighter.pet.map(|pet| pet.level),
        "petQuality": fighter.pet.map(|pet| pet.quality),
        "owns": fighter.owned,
        "rival": fighter.listing.is_rival,
        "estimate": fighter.is_estimated().then(|| json!({ "like": like, "stats": stats, "skills": skills, "pet": pet, "lent": lent })),
        "unseen": has_details.then(|| json!({ "ranks": ranks, "levels": levels, "details": details, "digits": digits })),
    })
}

/// A player's own list is written as it was pasted, and the guesses for the slots after it go apart.
fn split_off_guesses(fighter: &Fighter, kind: SkillKind) -> (&[Equipped], &[Equipped]) {
    let loadout = fighter.loadout(kind);
    let last_seen = loadout.iter().rposition(|skill| !fighter.unseen.skills.contains(&skill.id));
    match last_seen {
        Some(last) if !fighter.is_scouted() => loadout.split_at(last + 1),
        _ => (loadout, &[]),
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    id: Option<u64>,
    cls: Option<String>,
    level: Option<Level>,
    sub_rank: Option<String>,
    rank: Option<Rank>,
    rating: Option<u64>,
    rank_pos: Option<u64>,
    sheet: Map<String, Value>,
    techs: Option<Vec<Slot>>,
    charms: Option<Vec<Slot>>,
    pet: Option<GameId>,
    pet_form: Option<Form>,
    pet_level: Option<Level>,
    pet_quality: Option<Quality>,
    owns: Option<Vec<Slot>>,
    rival: Option<bool>,
    guessed_skills: Option<Vec<Slot>>,
    estimate: Option<Unseen>,
    unseen: Option<Unseen>,
}

#[derive(Deserialize)]
struct Slot {
    id: GameId,
    rank: Option<SkillRank>,
    level: Option<Level>,
}

/// Finds where a roster JSON begins, past any chat or code fence.
pub fn find(text: &str) -> Option<usize> {
    static START: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?:\[\s*)?\{\s*"\w+"\s*:"#).expect("a valid pattern"));
    START.find(text).map(|start| start.start())
}

/// Reads a list of fighters, one fighter, or the `{"fighters": [..]}` that `ringside parse` prints. Returns where the JSON
/// ends.
pub fn read(text: &Text, start: usize, glossary: &Glossary, contents: &mut Contents) -> Result<usize, Problem> {
    #[derive(Deserialize)]
    struct Wrapper<'a> {
        #[serde(borrow)]
        fighters: Vec<&'a RawValue>,
    }
    let whole = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(&text.whole[start..]));
    let whole = whole.map_err(|why| {
        Problem::new(Line(text.line_at(start).0 + why.line().saturating_sub(1)), format!("the JSON is broken: {why}"))
    })?;
    let entries = serde_json::from_str(whole.get())
        .or_else(|_| serde_json::from_str(whole.get()).map(|wrapper: Wrapper| wrapper.fighters))
        .unwrap_or(vec![whole]);
    for entry in entries {
        let offset = text.offset_of(entry.get());
        let excerpt = |piece: String| Excerpt { line: text.line_at(offset), offset, text: piece };
        let entry: Value = serde_json::from_str(entry.get()).unwrap_or_default();
        contents.skipped.extend(unknown_keys(&entry).into_iter().map(excerpt));
        let name = excerpt(entry["name"].as_str().unwrap_or_default().to_owned());
        contents.add(draft(name, entry, glossary))?;
    }
    Ok(start + whole.get().len())
}

/// The keys of a fighter that the published shape does not have.
fn unknown_keys(entry: &Value) -> Vec<String> {
    let keys = |object: &Value| object.as_object().into_iter().flat_map(Map::keys).cloned().collect_vec();
    let is_stat = |key: &str| {
        KEYS.iter().any(|&(_, share, flat)| key == share || key == flat) || ["aff", "aegis", "bases"].contains(&key)
    };
    let mut unknown = keys(entry);
    unknown.retain(|key| !ENTRY_KEYS.contains(&key.as_str()));
    unknown.extend(keys(&entry["sheet"]).into_iter().filter(|key| !is_stat(key)).map(|key| format!("sheet.{key}")));
    for group in ["aff", "aegis"] {
        let is_element = |key: &String| elemental_keys().any(|(_, _, element)| element == *key);
        unknown.extend(
            keys(&entry["sheet"][group])
                .into_iter()
                .filter(|key| !is_element(key))
                .map(|key| format!("sheet.{group}.{key}")),
        );
    }
    unknown
}

fn draft(name: Excerpt, mut entry: Value, glossary: &Glossary) -> Draft {
    let mut draft = Draft::new(name.line, name);
    draft.is_json = true;
    draft.is_checked = false;
    normalize_numbers(&mut entry);
    let read = match serde_path_to_error::deserialize(&entry) {
        _ if entry.get("battleProps").is_some() => Err(PasteError::RawExport),
        Ok(read) => fill(&mut draft, read, glossary),
        Err(why) => Err(PasteError::Json(why.to_string())),
    };
    // An export names its Fantomon with null when there is none.
    if entry.get("pet").is_some_and(Value::is_null) {
        draft.pet = Some(None);
    }
    if let Err(why) = read {
        draft.abandon(why);
    }
    draft
}

/// A spreadsheet or a script may have saved 2 as 2.0 or "2". The field `like` is left alone, because it holds a name.
fn normalize_numbers(value: &mut Value) {
    match value {
        Value::Array(items) => {
            for item in items {
                normalize_numbers(item);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                if key != "like" {
                    normalize_numbers(field);
                }
            }
        }
        _ => {
            let number = value.as_f64().or_else(|| value.as_str()?.trim().parse::<Number>().ok()?.as_f64());
            if let Some(number) = number
                && !value.is_u64()
            {
                *value = json_number(number);
            }
        }
    }
}

/// Writes a whole number without a decimal point.
fn json_number(number: f64) -> Value {
    if number.fract() == 0.0 { json!(number as i64) } else { json!(number) }
}

fn fill(draft: &mut Draft, entry: Entry, glossary: &Glossary) -> Result<(), PasteError> {
    let content = glossary.content;
    let class = entry.cls.map(|class| glossary.classes.look_up("class", &class).map(|class| class.name.clone()));
    draft.class = class.transpose()?;
    draft.level = entry.level;
    let named = |name: String| Rank::all().find(|&rank| content.tables.rank(rank).internal.eq_ignore_ascii_case(&name));
    draft.rank = entry.rank.or(entry.sub_rank.and_then(named));
    draft.listing = Listing { player_id: entry.id, rating: entry.rating, place: entry.rank_pos, is_rival: false };
    draft.is_rival = entry.rival;
    draft.exported_unseen = entry.estimate.unwrap_or_default().with(entry.unseen.unwrap_or_default());
    fill_sheet(draft, &Value::Object(entry.sheet))?;
    for (kind, slots) in [(SkillKind::Technique, entry.techs), (SkillKind::Charm, entry.charms)] {
        if slots.as_ref().is_some_and(Vec::is_empty) {
            draft.equip(kind, None, None);
        }
        for Slot { id, rank, level } in slots.into_iter().flatten() {
            let skill = content.skills.get(&id).filter(|skill| skill.kind() == kind);
            let skill = skill.ok_or(PasteError::UnknownSkillId { kind, id })?;
            draft.equip(kind, None, Some(SkillDraft { line: draft.line, skill, rank, level }));
        }
    }
    let line = draft.line;
    let any_skill = |key: &'static str, Slot { id, rank, level }| {
        let skill = content.skills.get(&id).ok_or(PasteError::UnknownListedId { key, id })?;
        Ok::<_, PasteError>(SkillDraft { line, skill, rank, level })
    };
    draft.owned =
        entry.owns.map(|slots| slots.into_iter().map(|slot| any_skill("owns", slot)).collect()).transpose()?;
    for slot in entry.guessed_skills.into_iter().flatten() {
        let guess = any_skill("guessedSkills", slot)?;
        draft.equip(guess.skill.kind(), None, Some(guess));
    }
    if let Some(id) = entry.pet {
        let fantomon = content.fantomons.get(&id);
        let pet =
            |fantomon| PetDraft { fantomon, form: entry.pet_form, level: entry.pet_level, quality: entry.pet_quality };
        if fantomon.is_none() && id != GameId(0) {
            return Err(PasteError::UnknownFantomonId(id));
        }
        draft.pet = Some(fantomon.map(pet));
    }
    Ok(())
}

fn fill_sheet(draft: &mut Draft, sheet: &Value) -> Result<(), PasteError> {
    let number = |value: &Value, key: &str, most: f64| match value {
        Value::Null => Ok(None),
        _ => {
            let number = value.as_f64().filter(|number| (0.0..=most).contains(number));
            number.map(Some).ok_or_else(|| PasteError::SheetNumber { key: key.to_owned(), most })
        }
    };
    for (stat, share_key, flat_key) in KEYS {
        let share = number(&sheet[share_key], share_key, MAX_SHARE)?;
        let flat = number(&sheet[flat_key], flat_key, MAX_POINTS)?;
        let pair = Pair { share: share.unwrap_or(0.0), flat: flat.unwrap_or(0.0) };
        draft.sheet[stat] = (share.is_some() || flat.is_some()).then_some(pair);
    }
    for (stat, group, key) in elemental_keys() {
        draft.sheet[stat] = number(&sheet[group][&key], &format!("{group}.{key}"), MAX_POINTS)?.map(Pair::flat);
    }
    let base = |keys: &[&str]| number(&sheet["bases"][keys[0]], &format!("bases.{}", keys[0]), MAX_POINTS);
    let bases: Option<Vec<f64>> = BASE_KEYS.into_iter().map(base).collect::<Result<_, _>>()?;
    if let Some(&[mastery, affinity, value, effect, pvp_scale, class_scale]) = bases.as_deref() {
        if mastery.min(affinity).min(value).min(effect) < 1.0 {
            return Err(PasteError::SmallBase);
        }
        draft.bases = Some(Bases { mastery, affinity, value, effect, pvp_scale, class_scale });
    }
    Ok(())
}
