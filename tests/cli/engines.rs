//! The engines as the command line shows them: every choice gives the same cells, and limits give messages.

use crate::support::lifeboat;

#[test]
fn no_choice_of_engine_threads_or_memory_changes_the_cells() {
    let soup = lifeboat(&["soup", "--size", "300x300", "--seed", "4"], "").text();
    let run = |flags: &str| {
        lifeboat(&format!("run - -g 3001 --to rle {flags}").split_whitespace().collect::<Vec<_>>(), &soup).text()
    };
    let expected = run("--engine tiles --threads 1");
    for flags in ["", "--engine tiles --threads 3", "--engine hashlife", "--engine hashlife --max-memory 2M"] {
        assert!(run(flags) == expected, "{flags}");
    }
}

#[test]
fn the_gosper_gun_reaches_generation_2_to_the_60() {
    let population = |generations: &str| {
        lifeboat(&["run", "gosper-glider-gun", "-g", generations, "--json"], "").json()["population"].as_u64().unwrap()
    };
    // It gains one glider of five cells every 30 generations.
    let far = 1_u64 << 60;
    assert_eq!(population("2^60"), population(&(far % 30 + 30).to_string()) + (far / 30 - 1) * 5);
}

#[test]
fn a_huge_board_goes_to_macrocell_and_back_as_a_tree() {
    let halfway = lifeboat(&["run", "max", "-g", "2^30", "--to", "mc"], "").text();
    let resumed = lifeboat(&["run", "-", "-g", "2^30", "--json"], halfway).json();
    assert_eq!(resumed, lifeboat(&["run", "max", "-g", "2^31", "--json"], "").json());
}

#[test]
fn a_limit_stops_the_run_with_a_message_and_the_generation_reached() {
    let edge = lifeboat(&["run", "copperhead", "-g", "2^63", "--json"], "").json();
    assert_eq!(edge["generation"], 1_u64 << 63);
    let too_far = lifeboat(&["run", "lightweight-spaceship", "-g", "2^63"], "").error();
    assert!(
        too_far.contains("limit of the coordinates") && too_far.contains("generation 9,223,372,036,854,775,8"),
        "{too_far}"
    );
    let too_large = lifeboat(&["run", "acorn", "--rule", "B2/S", "-g", "1e9", "--max-memory", "1M"], "").error();
    assert!(too_large.contains("memory limit") && too_large.contains("generation"), "{too_large}");
}
