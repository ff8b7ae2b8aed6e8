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

#[test]
fn a_glider_on_a_torus_reaches_a_far_generation() {
    let run =
        |generations| lifeboat(&["run", "glider", "-g", generations, "--rule", "B3/S23:T20,20", "--json"], "").json();
    // The board repeats every 80 generations, and 80 divides 10^12.
    let (far, near) = (run("1000000000037"), run("37"));
    assert_eq!(far["generation"], 1_000_000_000_037_u64);
    assert_eq!((&far["population"], &far["bounds"]), (&near["population"], &near["bounds"]));
}

/// These tests show the binary a made-up `/proc` and `/sys`, in a mount namespace of their own.
#[cfg(target_os = "linux")]
mod memory_cap {
    /// Makes a soup of about 11 MB after the shell commands in `setup`, and returns the error if it does not fit.
    fn large_soup(setup: &str) -> Result<(), String> {
        let script = format!("set -e\n{setup}\nexec \"$0\" soup --size 8000x8000 --density 0.0001");
        let output = std::process::Command::new("unshare")
            .args(["--map-root-user", "--mount", "sh", "-c", &script, env!("CARGO_BIN_EXE_lifeboat")])
            .output()
            .unwrap();
        if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into_owned()) }
    }

    #[test]
    #[ignore = "needs unshare and user namespaces"]
    fn is_found_without_proc() {
        assert_eq!(large_soup("mount -t tmpfs none /proc"), Ok(()));
    }

    #[test]
    #[ignore = "needs unshare and user namespaces"]
    fn follows_a_limit_on_any_cgroup_that_the_process_is_in() {
        let with_limit = |cgroup: &str, bytes: &str| {
            large_soup(&format!(
                "mount -t tmpfs none /sys/fs/cgroup; cd /sys/fs/cgroup; mkdir -p outer/inner other
                 for cgroup in . outer outer/inner other; do
                   echo max >$cgroup/memory.max; echo 0 >$cgroup/memory.current; echo anon 0 >$cgroup/memory.stat
                 done
                 echo {bytes} >{cgroup}/memory.max
                 echo 0::/outer/inner >membership; mount --bind membership /proc/$$/cgroup"
            ))
        };
        for cgroup in [".", "outer", "outer/inner"] {
            assert!(with_limit(cgroup, "8000000").is_err_and(|error| error.contains("memory limit")), "{cgroup}");
            assert_eq!(with_limit(cgroup, "80000000"), Ok(()));
        }
        assert_eq!(with_limit("other", "8000000"), Ok(()));
    }
}
