//! Rules and worlds: their spellings, their mistakes, and the cells that Golly 3.3 computes under them.

use lifeboat::life::{Rule, parse_rule};

use super::runs_after;

fn soup_under(rule: &str) -> String {
    format!("x = 6, y = 6, rule = {rule}\n2obobo$o2b2o$b3o$o4bo$3bobo$obo2bo!")
}

#[test]
fn worlds_join_their_edges_as_in_golly() {
    for (rule, runs) in [
        ("B3/S23:P6,6", "bo$obo$3b2o$2bobo$4bo!"),
        ("B3/S23:P0,6", "b2o$o2bo$4b2o$3bo2bo$6bo$5b2o!"),
        ("B3/S23:T6,6", "3bo3$4bo2$o!"),
        ("B3/S23:T6,0", "2bo2bo$2b3o$4bo$2bo2bo$bo2bo$6o$2o3bo$o4bo!"),
        ("B3/S23:T6+2,6", "bo$2o$2bo$3o$2o!"),
        ("B3/S23:T6,6-1", "3b2o$bobo$2o$4bo!"),
        ("B3/S23:K6*,6", "o2bo$ob2o2$2b2o$o2bo$obo!"),
        ("B3/S23:K6,6*", "bo$5bo$o2bobo$3bobo$o$bo!"),
        ("B3/S23:K6*+1,6", "3o$obo$2b2o$b3o$b2o$2o!"),
        ("B3/S23:K6,6*+1", "5bo$5bo$o4bo2$bo!"),
        ("B3/S23:K7*+1,6", "o2bobo$3bobo$2bo$2b2o2bo$2b2o$2b2obo!"),
        ("B3/S23:C6,6", "2o$bobobo$obo2bo$ob3o$2b2o!"),
        ("B3/S23:S6", "3bo$2b2o$3bobo$2b2obo$o2b2o$bo2b2o!"),
    ] {
        assert_eq!(runs_after(&soup_under(rule), "3"), runs, "{rule}");
    }
}

#[test]
fn rules_run_as_in_golly() {
    for (rule, runs) in [
        ("B2/S34H", "o$bo2$5bobo$3bo2b2o$2b2o2bo$bo4bobo$5bo!"),
        ("B13/S012V", "2b2obobo$2b2ob3o$2o3bo2b2o$2o3b4o$bo3bobo$5obob2o$4b2o3bo$3ob3ob2o$2bob2obo$2bobo2bo!"),
        ("B2-a/S12", "5bo$4bob2o$2b2obobo$bo2bo2bo$b2o4bo$o6bo$bo5bo$7bo$3bo2bo!"),
        ("B3/S2-i34q", "2b2o$b2o$o$bo2bo$4bo$3bo!"),
        ("B2ck3ajnr4-cekz5y/S1e2in3-cq4atw6k", "5bo$4b3o$4b3o$4bob2o$2bo4bo$ob2o$2bo$6b2o!"),
        ("MAPfT/rPA", "2b2obobo$b7o$2o2bob2o$5obo$b7o$ob3ob2o$3b2obo$o2b5o$b4ob2o$2bobo2bo!"),
        ("MAPElC3l0qbUotpY2MhpGG1Xg", "2o$2b2o4bo$b3obo$4bobo$6b3o$5bo2bo$4bob3o$6b2o!"),
        (
            "MAPdVt76v2Ampqeklt5pjQvoP24spTZf8YQPZIImyX6XgOfUqjoqV9k1licH3hEBmVC7DgAjTMd/TsnJBYxdpTi/g",
            "2ob4o$o6bo$3b2o4bo$obo2b5o$2o2b4obo$2b2obo2b2o$2bob2obobo$3o4bobo$bo4b4o$obo5b2o!",
        ),
    ] {
        assert_eq!(runs_after(&soup_under(rule), "2"), runs, "{rule}");
    }
}

#[test]
fn every_usual_spelling_is_read() {
    for (canonical, spellings) in [
        ("B36/S23", &["b36s23", "23/36", "S23/B36", "s32b63", " B36 / S23 ", "HighLife", "high life"][..]),
        ("B3678/S34678", &["Day & Night", "dayandnight"]),
        ("B368/S245", &["S245/B368", "Move"]),
        ("B3/S23-a4ei6", &["B3_S23-a4ei6", "b3s23-a4ie6"]),
        ("B234/S", &["B234", "/234"]),
        ("B2n3/S23-q", &["LeapLife"]),
        ("B2/S34H", &["34/2h", "b2s34H"]),
        ("B13/S012V", &["012/13V"]),
        ("B3/S23", &["B3aceijknqry/S23", "Conway's Life", "B3/S23:P0,0", LIFE_AS_MAP]),
        ("B3/S23:T80,80", &["life:t80", "23/3:T80+80,80"]),
        ("B3/S23:K8*+1,6", &["B3/S23:K8*-3,6"]),
    ] {
        for spelling in spellings.iter().chain([&canonical]) {
            let (rule, world) = parse_rule(spelling).unwrap();
            assert_eq!(format!("{rule}{}", world.unwrap_or_default()), canonical, "{spelling}");
        }
    }
}

const LIFE_AS_MAP: &str = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==";

#[test]
fn every_preset_is_found_by_its_name_and_knows_it() {
    for preset in Rule::presets() {
        let rule: Rule = preset.name.parse().unwrap();
        assert_eq!((rule.to_string().as_str(), rule.name()), (preset.rule, Some(preset.name)));
    }
}

#[test]
fn a_mistake_is_explained() {
    for (text, cause) in [
        ("", "empty"),
        ("B39/S23", "only 8 neighbours"),
        ("B5/S1V", "only 4 neighbours"),
        ("B2z/S23", "2's letters (aceikn)"),
        ("B3/B23", "one B and one S"),
        ("323", "needs a B, an S or a slash"),
        ("Hihglife", "did you mean HighLife?"),
        ("MAPabc", "86, 22 or 6"),
        ("B3/S23:X5,5", ":P (plane)"),
        ("B3/S23:T5,five", "a width and a height"),
        ("B3/S23:T5+1,5+1", "only one pair"),
        ("B3/S23:S5,6", "as wide as it is high"),
        ("B3/S23:C0,6", "endless"),
        ("B3/S23:T3000000000,1", "at most 2,000,000,000"),
    ] {
        let error = parse_rule(text).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}
