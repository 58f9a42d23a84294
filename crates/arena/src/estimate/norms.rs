//! What is typical, fitted to real sheets. Each figure is the mean of the players of about that rank and level, plus a
//! term for the class line, plus a slope in how far the rating is above those players'.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::sync::Arc;

use libm::{exp, log};

use super::figures::{COUNT, Figures, MEAN_SKILL_RANK, expected_slopes, mean};
use super::regression::Covariance;
use super::sample::{Progression, Sample};
use crate::content::{ClassLine, Content};
use crate::fighter::{Fighter, GameId};
use crate::stat::{Notation, Stat};

/// The three terms are fitted in turn, this many times over.
const SWEEPS: usize = 6;
/// All the sheets together count as this many of any rank and level, so that one sheet is not all of its rank.
const DISTANT_SHEETS: f64 = 0.3;
/// A line's term, and a skill's usual rank, are pulled toward none as if by this many sheets.
const RIDGE: f64 = 1.0;
/// A slope is pulled toward its expected value with this weight, in squared logarithms of the rating. The built-in
/// whole sheets come to about 1.
const SLOPE_RIDGE: f64 = 0.1;
/// No slope is followed past about half or twice the rating of a player's peers.
const MAX_STRENGTH: f64 = 0.7;
/// No real sheet has this many times the rating of its peers, or as small a part of it.
const ODD_RATING: f64 = 4.0;

/// A model of the typical sheet for each standing and class line, fitted to real sheets.
#[derive(Debug)]
pub struct Norms {
    samples: Vec<Arc<Sample>>,
    cohorts: Vec<Cohort>,
    slopes: Figures,
    lines: Vec<Figures>,
    /// This is the covariance of the whole sheets' residuals.
    pub(super) covariance: Covariance,
    /// How far above its owner's mean rank each skill usually is.
    pub(super) rank_leads: BTreeMap<GameId, f64>,
}

/// Sums over the samples of one standing.
#[derive(Debug)]
struct Cohort {
    progression: Progression,
    players: f64,
    log_ratings: f64,
    /// The figures are summed with the lines' terms and the slopes taken out.
    figures: Figures,
    /// How many of the players show each figure.
    counts: Figures,
}

impl Norms {
    pub(super) fn fit(content: &Content, mut samples: Vec<Sample>) -> Self {
        let mut norms = Self {
            samples: Vec::new(),
            cohorts: Vec::new(),
            slopes: expected_slopes(),
            lines: vec![[0.0; COUNT]; content.tables.typical.lines.len()],
            covariance: Covariance::default(),
            rank_leads: rank_leads(&samples),
        };
        let homes: Vec<_> = samples.iter().map(|sample| norms.add_to_cohort(sample)).collect();
        let strengths: Vec<_> =
            samples.iter().map(|sample| norms.strength(sample.progression, sample.log_rating())).collect();
        for _ in 0..SWEEPS {
            norms.fit_cohorts(&mut samples, &homes, &strengths);
            for figure in 0..COUNT {
                norms.fit_terms(figure, &mut samples, &strengths);
            }
        }
        norms.fit_cohorts(&mut samples, &homes, &strengths);
        norms.covariance =
            Covariance::of(samples.iter().filter(|sample| !sample.is_card()).map(|sample| &sample.residuals));
        norms.samples = samples.into_iter().map(Arc::new).collect();
        norms
    }

    /// Counts a sample in its cohort, and returns that one's place.
    fn add_to_cohort(&mut self, sample: &Sample) -> usize {
        let progression = sample.progression;
        let home = self.cohorts.iter().position(|cohort| cohort.progression == progression).unwrap_or_else(|| {
            let none = [0.0; COUNT];
            self.cohorts.push(Cohort { progression, players: 0.0, log_ratings: 0.0, figures: none, counts: none });
            self.cohorts.len() - 1
        });
        let cohort = &mut self.cohorts[home];
        cohort.players += 1.0;
        cohort.log_ratings += sample.log_rating();
        cohort.counts = from_fn(|figure| cohort.counts[figure] + f64::from(sample.figures[figure].is_some()));
        home
    }

    /// Sums each cohort again under the present terms, and leaves each sample with its residuals.
    fn fit_cohorts(&mut self, samples: &mut [Sample], homes: &[usize], strengths: &[f64]) {
        for cohort in &mut self.cohorts {
            cohort.figures = [0.0; COUNT];
        }
        for ((sample, &home), &strength) in samples.iter_mut().zip(homes).zip(strengths) {
            let terms = self.terms(sample.line, strength);
            sample.residuals = from_fn(|figure| sample.figures[figure].map_or(0.0, |seen| seen - terms[figure]));
            let sums = &mut self.cohorts[home].figures;
            *sums = from_fn(|figure| sums[figure] + sample.residuals[figure]);
        }
        let means: Vec<_> = self.cohorts.iter().map(|cohort| self.peers_mean(cohort.progression)).collect();
        for (sample, &home) in samples.iter_mut().zip(homes) {
            let residual = |figure: usize| sample.residuals[figure] - means[home][figure];
            sample.residuals = from_fn(|figure| sample.figures[figure].map_or(0.0, |_| residual(figure)));
        }
    }

    /// One step of ridge regression for a figure's slope, and then for each line's term.
    fn fit_terms(&mut self, figure: usize, samples: &mut [Sample], strengths: &[f64]) {
        let mut refit = |term: &mut f64, prior: f64, ridge: f64, input: &dyn Fn(&Sample, f64) -> f64| {
            let rows = samples.iter_mut().zip(strengths).filter(|(sample, _)| sample.figures[figure].is_some());
            let rows: Vec<_> =
                rows.map(|(sample, &strength)| (input(sample, strength), &mut sample.residuals[figure])).collect();
            let pull: f64 = rows.iter().map(|(input, residual)| input * **residual).sum();
            let weight: f64 = rows.iter().map(|(input, _)| input * input).sum();
            let step = (pull - ridge * (*term - prior)) / (weight + ridge);
            for (input, residual) in rows {
                *residual -= step * input;
            }
            *term += step;
        };
        refit(&mut self.slopes[figure], expected_slopes()[figure], SLOPE_RIDGE, &|_, strength| strength);
        for (line, terms) in self.lines.iter_mut().enumerate() {
            refit(&mut terms[figure], 0.0, RIDGE, &|sample, _| f64::from(sample.line == ClassLine(line)));
        }
    }

    fn peers(&self, progression: Progression) -> impl Iterator<Item = (f64, &Cohort)> + Clone {
        self.cohorts.iter().map(move |cohort| (progression.likeness(cohort.progression), cohort))
    }

    fn peers_mean(&self, progression: Progression) -> Figures {
        let peers: Vec<_> = self.peers(progression).collect();
        from_fn(|figure| {
            let distant = DISTANT_SHEETS / peers.iter().map(|(_, cohort)| cohort.counts[figure]).sum::<f64>();
            let sum = |of: fn(&Cohort) -> &Figures| -> f64 {
                peers.iter().map(|&(likeness, cohort)| (likeness + distant) * of(cohort)[figure]).sum()
            };
            sum(|cohort| &cohort.figures) / sum(|cohort| &cohort.counts)
        })
    }

    /// How far a rating is above those of the players of about this standing, as a logarithm.
    fn lead(&self, progression: Progression, log_rating: f64) -> f64 {
        let sum = |of: fn(&Cohort) -> f64| {
            self.peers(progression).map(|(likeness, cohort)| likeness * of(cohort)).sum::<f64>()
        };
        log_rating - sum(|cohort| cohort.log_ratings) / sum(|cohort| cohort.players)
    }

    fn strength(&self, progression: Progression, log_rating: f64) -> f64 {
        self.lead(progression, log_rating).clamp(-MAX_STRENGTH, MAX_STRENGTH)
    }

    pub(super) fn is_rating_odd(&self, progression: Progression, rating: f64) -> bool {
        self.lead(progression, log(rating.max(1.0))).abs() > log(ODD_RATING)
    }

    fn terms(&self, line: ClassLine, strength: f64) -> Figures {
        from_fn(|figure| self.lines[line.0][figure] + self.slopes[figure] * strength)
    }

    pub(super) fn typical(&self, progression: Progression, line: ClassLine, log_rating: f64) -> Figures {
        let peers = self.peers_mean(progression);
        let terms = self.terms(line, self.strength(progression, log_rating));
        from_fn(|figure| peers[figure] + terms[figure])
    }

    /// How far each seen figure of any sample is from the typical one.
    pub(super) fn residuals(&self, sample: &Sample) -> Figures {
        let typical = self.typical(sample.progression, sample.line, sample.log_rating());
        from_fn(|figure| sample.figures[figure].map_or(0.0, |seen| seen - typical[figure]))
    }

    /// For each figure, how many sheets of about this standing show it.
    pub(super) fn support(&self, progression: Progression) -> Figures {
        let add =
            |sums: Figures, (likeness, cohort): (f64, &Cohort)| from_fn(|at| sums[at] + likeness * cohort.counts[at]);
        self.peers(progression).fold([0.0; COUNT], add)
    }

    pub(super) fn has_peers(&self, progression: Progression) -> bool {
        self.support(progression)[Stat::Atk as usize] >= 1.0
    }

    pub(super) fn samples(&self) -> impl Iterator<Item = &Arc<Sample>> {
        self.samples.iter()
    }

    pub(super) fn whole(&self) -> impl Iterator<Item = &Arc<Sample>> {
        self.samples().filter(|sample| !sample.is_card())
    }

    /// Returns false for a joke or a slip of the finger, which must not move other fighters' estimates.
    pub(super) fn is_plausible(&self, sample: &Sample) -> bool {
        let residuals = self.residuals(sample);
        let limit = |stat: Stat| match stat.unit() {
            _ if Stat::CORE.contains(&stat) => log(2.5),
            Notation::Points => log(50.0),
            Notation::Percent | Notation::Both => 2.0,
        };
        Stat::on_screen().all(|stat| residuals[stat as usize].abs() <= limit(stat))
    }

    /// The pasted rating, or else the one at which the core stats would be typical.
    pub(super) fn rating(&self, content: &Content, fighter: &Fighter) -> f64 {
        if let Some(rating) = fighter.listing.rating {
            return rating.max(1) as f64;
        }
        let progression = Progression::of(content, fighter.rank, fighter.level);
        let line = content.line_of(&fighter.class);
        let logs = Stat::CORE.map(|stat| (stat as usize, log(fighter.sheet[stat].flat.max(1.0))));
        // The slopes of the core stats are small, so a few steps settle it.
        let refine = |log_rating: f64, _| {
            let typical = self.typical(progression, line, log_rating);
            mean(logs.map(|(figure, points)| points - typical[figure])).unwrap_or(log_rating)
        };
        exp((0..4).fold(0.0, refine))
    }
}

fn rank_leads(samples: &[Sample]) -> BTreeMap<GameId, f64> {
    let mut sums = BTreeMap::<GameId, (f64, f64)>::new();
    for sample in samples {
        for (id, (rank, mean)) in
            sample.skills.iter().filter_map(|&(id, rank)| Some((id, rank.zip(sample.figures[MEAN_SKILL_RANK])?)))
        {
            let (sum, count) = sums.entry(id).or_default();
            *sum = *sum + f64::from(rank.get()) - mean;
            *count += 1.0;
        }
    }
    sums.into_iter().map(|(id, (sum, count))| (id, sum / (count + RIDGE))).collect()
}
