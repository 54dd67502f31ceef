//! A figure's settings and the element's own files in; one HTML file that needs no network out.

use super::snippet::{escape, figure, title};
use crate::settings::Key;

const STYLE: &str = "html { color-scheme: light dark; font-family: system-ui, sans-serif } \
    body { margin: 0 } lambent-figure { height: 100vh; height: 100dvh }";

/// `import_map` is JSON that gives a `data:` address for `lambent.js`, all that it imports, and `engine.wasm`.
pub fn write(values: &[(Key, String)], import_map: &str) -> String {
    let title = escape(title(values));
    let figure = figure(values, "This figure needs JavaScript.");
    let import_map = import_map.replace('<', r"\u003c");
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{STYLE}</style>
{figure}
<script type="importmap">{import_map}</script>
<script type="module">
import start from "engine.js";
await start({{ module_or_path: import.meta.resolve("engine.wasm") }});
await import("lambent.js");
</script>
</html>
"#
    )
}
