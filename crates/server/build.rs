//! Builds the page and writes a table of its files, plain and gzipped, for `src/page.rs` to include.
//!
//! A package carries the page ready-built in `page/`. A checkout builds `web/` with npm, unless `RIVERROOK_SKIP_PAGE`
//! is set. Without Node the build warns and goes on, since all but the page still works.

use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;

const WEB: &str = "../../web";
const SOURCES: [&str; 6] = ["src", "public", "index.html", "package.json", "package-lock.json", "vite.config.ts"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=RIVERROOK_SKIP_PAGE");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let mut table = String::new();
    if let Some(page) = find_or_build(&out) {
        embed(&std::path::absolute(page)?, "", &out, &mut table)?;
    }
    fs::write(out.join("page.rs"), format!("&[\n{table}]"))
}

fn find_or_build(out: &Path) -> Option<PathBuf> {
    if Path::new("page/index.html").exists() {
        println!("cargo::rerun-if-changed=page");
        return Some("page".into());
    }
    if env::var_os("RIVERROOK_SKIP_PAGE").is_some_and(|value| !value.is_empty()) {
        return None;
    }
    let page = out.join("page");
    let Err(cause) = build(Path::new(WEB), &page) else { return Some(page) };
    println!("cargo::warning=building without the page, which needs Node 20 or later:");
    cause.lines().for_each(|line| println!("cargo::warning={line}"));
    // A missing file always counts as changed, so the next build tries again.
    println!("cargo::rerun-if-changed=page/index.html");
    None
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
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let output = Command::new(program).args(args).current_dir(web).output();
    let output = output.map_err(|error| format!("cannot run npm: {error}"))?;
    if output.status.success() {
        return Ok(());
    }
    Err(format!("`npm {}` failed:\n{}", args[0], String::from_utf8_lossy(&[output.stdout, output.stderr].concat())))
}

fn embed(folder: &Path, prefix: &str, out: &Path, table: &mut String) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().to_string_lossy()));
        if path.is_dir() {
            embed(&path, &format!("{name}/"), out, table)?;
            continue;
        }
        let gzipped = out.join(format!("{}.gz", name.replace('/', "%")));
        let mut encoder = GzEncoder::new(fs::File::create(&gzipped)?, Compression::best());
        encoder.write_all(&fs::read(&path)?)?;
        encoder.finish()?;
        writeln!(
            table,
            "File {{ name: {name:?}, plain: include_bytes!({path:?}), gzipped: include_bytes!({gzipped:?}) }},"
        )
        .expect("a string takes any write");
    }
    Ok(())
}
