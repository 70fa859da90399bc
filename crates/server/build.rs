//! Builds the page, and tells `src/page.rs` where it is.
//!
//! A package carries the page ready-built in `page/`. A checkout builds `web/` with npm, unless `RIVERROOK_SKIP_PAGE`
//! is set. Without npm the build warns and goes on, since all but the page still works.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const NODE: &str = "Node 20.19, or 22.12 or later";
const WEB: &str = "../../web";
const SOURCES: [&str; 6] = ["src", "public", "index.html", "package.json", "package-lock.json", "vite.config.ts"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=RIVERROOK_SKIP_PAGE");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let mut page = out.join("no-page");
    fs::create_dir_all(&page)?;
    if Path::new("page/index.html").exists() {
        println!("cargo::rerun-if-changed=page");
        page = std::path::absolute("page")?;
    } else if env::var_os("RIVERROOK_SKIP_PAGE").is_none_or(|value| value.is_empty()) {
        if has_npm() {
            page = out.join("page");
            build(Path::new(WEB), &page).unwrap_or_else(|cause| fail(&cause));
        } else {
            println!("cargo::warning=building without the page, since npm is not installed. The page needs {NODE}");
            // A missing file always counts as changed, so the next build tries again.
            println!("cargo::rerun-if-changed=page/index.html");
        }
    }
    println!("cargo::rustc-env=PAGE_FOLDER={}", page.display());
    Ok(())
}

fn has_npm() -> bool {
    Command::new(NPM).arg("--version").output().is_ok()
}

fn fail(cause: &str) {
    println!("cargo::error=cannot build the page, which needs {NODE}:");
    for line in cause.lines().filter(|line| !line.trim().is_empty()) {
        println!("cargo::error={line}");
    }
    println!("cargo::error=to build everything but the page, set RIVERROOK_SKIP_PAGE=1");
}

fn build(web: &Path, page: &Path) -> Result<(), String> {
    for source in SOURCES.map(|name| web.join(name)).iter().filter(|path| path.exists()) {
        println!("cargo::rerun-if-changed={}", source.display());
    }
    let modified = |name| fs::metadata(web.join(name)).and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        npm(web, &["ci", "--omit=dev", "--no-audit", "--no-fund"])?;
    }
    npm(web, &["run", "build", "--", "--emptyOutDir", "--outDir", &page.to_string_lossy()])
}

fn npm(web: &Path, args: &[&str]) -> Result<(), String> {
    let output = Command::new(NPM).args(args).current_dir(web).output();
    let output = output.map_err(|error| format!("cannot run npm: {error}"))?;
    if output.status.success() {
        return Ok(());
    }
    Err(format!("`npm {}` failed:\n{}", args[0], String::from_utf8_lossy(&[output.stdout, output.stderr].concat())))
}
