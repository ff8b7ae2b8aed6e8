//! Finds the code blocks of a post: the text inside forum `[code]` tags and Markdown fences.

use super::detect;
use super::lines::{Line, Text, find_word, is_comment};

/// How many blocks are looked at, counting those inside others.
const MOST_BLOCKS: usize = 16;

/// The blocks in order, up to the first header of a format that stands outside them. A block that holds other blocks
/// is replaced by those.
pub fn find(text: Text<'_>) -> Vec<Text<'_>> {
    search(text, &mut { MOST_BLOCKS })
}

fn search<'a>(text: Text<'a>, blocks_left: &mut usize) -> Vec<Text<'a>> {
    let (mut blocks, mut resume_at) = (Vec::new(), 0);
    for line in text.filled_lines().filter(|line| !is_comment(line.text)) {
        if line.number < resume_at {
            continue;
        }
        if *blocks_left == 0 || detect::is_header(line.text) {
            break;
        }
        let Some(block) = block_at(line) else { continue };
        *blocks_left -= 1;
        resume_at = block.skip(block.text.len()).first_line + 1;
        let inner = search(block, blocks_left);
        // A word in backticks, as in "`*` is alive", is not a board of one cell.
        let is_word = line.text.starts_with('`') && !line.text.starts_with("```");
        let is_named_format = || {
            block.text.contains(char::is_alphabetic)
                && detect::kind_of(block).is_some_and(|kind| kind != detect::Kind::Plaintext)
        };
        if !inner.is_empty() {
            blocks.extend(inner);
        } else if !is_word || is_named_format() {
            blocks.push(block);
        }
    }
    blocks
}

/// The inside of the block that opens on this line, if one does.
fn block_at(line: Line<'_>) -> Option<Text<'_>> {
    let (inside, closer) = if line.text.starts_with('`') || line.text.starts_with("~~~") {
        let rest = line.text.trim_start_matches(['`', '~']);
        let fence = &line.text[..(line.text.len() - rest.len()).min(3)];
        let names_a_language = fence.len() == 3 && rest.trim().bytes().all(|b| b.is_ascii_alphanumeric());
        (if names_a_language { line.after() } else { line.from(rest) }, fence)
    } else {
        let tag = line.text.contains('[').then(|| find_word(line.text, "[code")).flatten()?;
        (line.from(line.text[tag..].split_once(']')?.1), "[/code]")
    };
    let end = find_word(inside.text, closer);
    let block = Text { text: &inside.text[..end.unwrap_or(inside.text.len())], ..inside };
    // Some grids draw their dead cells as tildes, so a fence of tildes must be closed, with whole lines inside it.
    let has_whole_lines =
        block.text.starts_with(['\r', '\n']) && block.text.trim_end_matches([' ', '\t']).ends_with(['\r', '\n']);
    (closer != "~~~" || end.is_some() && has_whole_lines && !block.text.contains('~')).then_some(block)
}
