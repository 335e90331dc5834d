from fracas.service.plots.charts import charts_figure
from fracas.service.studies.charts import Chart, ChartSeries


def test_the_error_bar_of_a_chance_stays_between_never_and_always():
    wins = ChartSeries("Wins", (0.95, 0.05), (0.2, 0.2))
    figure = charts_figure(
        "Wins", [Chart("bars", "Wins", categories=("A", "B"), series=(wins,), percent=True)]
    )
    (lines,) = figure.axes[0].collections
    assert [[round(x, 6) for x, _ in line] for line in lines.get_segments()] == [[0.75, 1], [0, 0.25]]
