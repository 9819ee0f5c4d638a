"""A simulation as JSON."""

from upcard.simulation import Simulation
from upcard.simulation.figures import Outlook
from upcard.strategy.chart import column_name


def as_json(result: Simulation) -> dict[str, object]:
    """Every figure of a run. One that doesn't apply is ``None``."""
    count, per_dollar, suggestion = result.count, result.per_dollar, result.suggestion
    return {
        "table": result.rules.name,
        "seed": result.seed,
        "rounds": result.rounds,
        "batches": result.batches,
        "seconds": result.seconds,
        "ev": result.ev,
        "se": result.se,
        "interval": result.interval,
        **_outlook(result),
        "per_dollar": per_dollar and per_dollar._asdict(),
        "rounds_played": result.rounds_played,
        "average_bet": result.average_bet,
        "win_rate": result.win_rate,
        "push_rate": result.push_rate,
        "loss_rate": result.loss_rate,
        "pace": result.pace,
        "bankroll": result.bankroll,
        "risk": result.risk,
        "count": count and {"name": count.name, "tags": count.tags},
        "insurance": result.index_plays.insurance,
        "index_plays": [
            {
                "hand": str(play.cell.row),
                "dealer": column_name(play.cell.up),
                "play": play.play,
                "count": f"{'<' if play.below else '>='}{play.index}",
            }
            for play in result.index_plays.plays
        ],
        "by_count": [
            {
                "count": row.low,
                "rounds": row.rounds,
                "frequency": row.frequency,
                "edge": row.edge,
                "se": row.se,
            }
            for row in result.by_count()
        ],
        "spread": result.spread,
        "suggestion": suggestion and _outlook(suggestion),
    }


def _outlook(outlook: Outlook) -> dict[str, object]:
    return {
        "ev": outlook.ev,
        "sd": outlook.sd,
        "ramp": str(outlook.ramp),
        "bet": outlook.bet,
        "has_edge": outlook.has_edge,
        "hourly": outlook.hourly,
        "hourly_sd": outlook.hourly_sd,
        "n0": outlook.n0,
        "score": outlook.score,
        "risk_of_ruin": outlook.risk_of_ruin,
        "bankroll_needed": outlook.bankroll_needed,
    }
