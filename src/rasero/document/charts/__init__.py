"""The kinds of chart. Each names its axes and explains its marks, and colour is never the only sign."""

from rasero.document.charts.intervals import Estimate, grouped_intervals, interval_chart
from rasero.document.charts.panels import Series, small_multiples
from rasero.document.charts.points import Point, scatter

__all__ = ["Estimate", "Point", "Series", "grouped_intervals", "interval_chart", "scatter", "small_multiples"]
