//! Folders of assets are embedded whole, and Cargo cannot tell by itself that one has gained or lost a file.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
