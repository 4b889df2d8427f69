//! The page that plays any Lua script. `felt320 web GAME` builds it, and puts the script beside it.

fn main() {
    #[cfg(target_family = "wasm")]
    felt320::script::page::main();
    #[cfg(not(target_family = "wasm"))]
    eprintln!("This is for a page. On the desktop, `felt320 run GAME` plays a script.");
}
