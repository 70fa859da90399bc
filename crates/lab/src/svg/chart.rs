//! The depth experiment as two charts on a logarithmic scale: leaves, and time.

use std::fmt::{self, Display, Formatter};

use super::{GRID, INK, MUTED, begin, escaped};
use crate::{BestCase, Method, Run};

const WIDTH: f64 = 920.0;
const PLOT_TOP: f64 = 70.0;
const PLOT_WIDTH: f64 = 370.0;
const PLOT_HEIGHT: f64 = 320.0;
const PLOT_LEFTS: [f64; 2] = [70.0, 525.0];
const LEGEND_TOP: f64 = PLOT_TOP + PLOT_HEIGHT + 62.0;
const LEGEND_COLUMNS: usize = 4;
const LEGEND_ROW: f64 = 20.0;
/// One for each of [`Method::all`]. Most are from Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLORS: [&str; 9] =
    ["#999999", "#8c6d31", "#d55e00", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#5e3c99"];
/// One for each evaluation.
const DASHES: [&str; 3] = ["none", "8 3", "8 3 2 3"];
/// The clock's resolution, which a logarithm needs in place of zero.
const SHORTEST_SECONDS: f64 = 1e-6;

/// A line for each algorithm and evaluation among `runs`, and one for alpha-beta's best case.
pub fn chart(title: &str, runs: &[Run], best_case: &[BestCase]) -> String {
    let mut groups: Vec<Vec<&Run>> = Vec::new();
    let mut evals: Vec<&str> = Vec::new();
    for run in runs {
        match groups.iter_mut().find(|group| (group[0].algorithm, &group[0].eval) == (run.algorithm, &run.eval)) {
            Some(group) => group.push(run),
            None => groups.push(vec![run]),
        }
        if run.algorithm != Method::Engine && !evals.contains(&run.eval.as_str()) {
            evals.push(&run.eval);
        }
    }
    let mut series = Vec::from_iter(groups.iter().map(|runs| Series::of_runs(runs, &evals)));
    let deepest = runs.iter().map(|run| run.depth).max().unwrap_or(u32::MAX);
    let best_case = best_case.iter().filter(|case| case.depth <= deepest).map(|case| (case.depth, case.leaves));
    let points = [best_case.collect(), Vec::new()];
    series.push(Series { name: "alpha-beta's best case".into(), color: INK, dashes: "2 4", has_dots: false, points });
    series.retain(|series| !series.points[0].is_empty());
    Chart { title, series }.to_string()
}

struct Series {
    name: String,
    color: &'static str,
    dashes: &'static str,
    has_dots: bool,
    /// Depth and amount, for each of the two plots.
    points: [Vec<(u32, f64)>; 2],
}

impl Series {
    fn of_runs(runs: &[&Run], evals: &[&str]) -> Self {
        let Run { algorithm, eval, .. } = runs[0];
        let points = |amount: fn(&Run) -> f64| runs.iter().map(|run| (run.depth, amount(run))).collect();
        Self {
            name: if *algorithm == Method::Engine { "engine (nodes)".into() } else { format!("{algorithm}, {eval}") },
            color: COLORS[Method::all().iter().position(|method| method == algorithm).unwrap_or(0)],
            dashes: DASHES[evals.iter().position(|known| known == eval).unwrap_or(0) % DASHES.len()],
            has_dots: true,
            points: [
                points(|run| run.leaves.unwrap_or(run.nodes).max(1) as f64),
                points(|run| run.seconds.max(SHORTEST_SECONDS)),
            ],
        }
    }

    fn stroke(&self) -> String {
        format!(r#"fill="none" stroke="{}" stroke-width="2" stroke-dasharray="{}""#, self.color, self.dashes)
    }
}

struct Chart<'a> {
    title: &'a str,
    series: Vec<Series>,
}

impl Display for Chart<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        begin(f, WIDTH, LEGEND_TOP + LEGEND_ROW * self.series.len().div_ceil(LEGEND_COLUMNS) as f64, self.title)?;
        self.plot(f, 0, "Leaves (log scale)", count_label)?;
        self.plot(f, 1, "Time (log scale)", time_label)?;
        for (index, series) in self.series.iter().enumerate() {
            let x = PLOT_LEFTS[0] + 210.0 * (index % LEGEND_COLUMNS) as f64;
            let y = LEGEND_TOP + LEGEND_ROW * (index / LEGEND_COLUMNS) as f64;
            write!(f, r#"<path d="M{x} {}h26" {}/>"#, y - 4.0, series.stroke())?;
            writeln!(f, r#"<text x="{}" y="{y}">{}</text>"#, x + 32.0, escaped(&series.name))?;
        }
        writeln!(f, "</svg>")
    }
}

impl Chart<'_> {
    fn plot(&self, f: &mut Formatter<'_>, plot: usize, heading: &str, label: fn(i32) -> String) -> fmt::Result {
        let depths = self.series.iter().flat_map(|series| &series.points[0]).map(|&(depth, _)| depth as i32);
        let powers = self.series.iter().flat_map(|series| &series.points[plot]).map(|&(_, amount)| amount.log10());
        let depths = Axis::over(depths);
        let powers = Axis::over(powers.flat_map(|power| [power.floor() as i32, power.ceil() as i32]));
        let (left, bottom) = (PLOT_LEFTS[plot], PLOT_TOP + PLOT_HEIGHT);
        let x = |depth: f64| left + 12.0 + (PLOT_WIDTH - 24.0) * depths.share(depth);
        let y = |power: f64| bottom - PLOT_HEIGHT * powers.share(power);

        writeln!(f, r#"<text x="{left}" y="{}" font-weight="bold">{heading}</text>"#, PLOT_TOP - 14.0)?;
        for power in powers.ticks() {
            let (x, y) = (left - 8.0, y(power.into()));
            write!(f, r#"<path d="M{left} {y:.1}h{PLOT_WIDTH}" stroke="{GRID}"/>"#)?;
            writeln!(f, r#"<text x="{x}" y="{y:.1}" dy="4" text-anchor="end" fill="{MUTED}">{}</text>"#, label(power))?;
        }
        writeln!(f, r#"<g text-anchor="middle" fill="{MUTED}">"#)?;
        for depth in depths.ticks() {
            writeln!(f, r#"<text x="{:.1}" y="{}">{depth}</text>"#, x(depth.into()), bottom + 18.0)?;
        }
        writeln!(f, r#"<text x="{}" y="{}">depth in plies</text></g>"#, left + PLOT_WIDTH / 2.0, bottom + 36.0)?;
        for series in &self.series {
            let points = series.points[plot].iter().map(|&(depth, amount)| (x(depth.into()), y(amount.log10())));
            let line = String::from_iter(points.clone().map(|(x, y)| format!("{x:.1},{y:.1} ")));
            writeln!(f, r#"<polyline points="{}" {}/>"#, line.trim_end(), series.stroke())?;
            for (x, y) in points.filter(|_| series.has_dots || series.points[plot].len() == 1) {
                writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{}"/>"#, series.color)?;
            }
        }
        Ok(())
    }
}

/// A range of whole numbers.
struct Axis {
    first: i32,
    last: i32,
}

impl Axis {
    const MOST_TICKS: usize = 16;

    fn over(numbers: impl Iterator<Item = i32> + Clone) -> Self {
        Self { first: numbers.clone().min().unwrap_or(1), last: numbers.max().unwrap_or(1) }
    }

    /// How far along the axis a number lies, from 0 to 1.
    fn share(&self, number: f64) -> f64 {
        if self.first == self.last { 0.5 } else { (number - f64::from(self.first)) / f64::from(self.last - self.first) }
    }

    fn ticks(&self) -> impl Iterator<Item = i32> {
        (self.first..=self.last).step_by(((self.last - self.first + 1) as usize).div_ceil(Self::MOST_TICKS))
    }
}

fn count_label(power: i32) -> String {
    match ["", " k", " M", " G", " T"].get(power as usize / 3) {
        Some(unit) => format!("{}{unit}", 10_u32.pow(power as u32 % 3)),
        None => format!("1e{power}"),
    }
}

fn time_label(power: i32) -> String {
    let (unit, digits) = match power {
        ..-3 => ("µs", power + 6),
        -3..0 => ("ms", power + 3),
        0.. => ("s", power),
    };
    format!("{} {unit}", 10_f64.powi(digits))
}
