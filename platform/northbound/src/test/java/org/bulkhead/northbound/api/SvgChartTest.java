package org.bulkhead.northbound.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import javax.xml.parsers.DocumentBuilderFactory;
import org.bulkhead.northbound.api.SvgChart.Color;
import org.bulkhead.northbound.api.SvgChart.Stroke;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class SvgChartTest {
    private static final double[] XS = {1, 2, 3};

    @Test
    void textFromUsersStaysText() throws Exception {
        String text = "'><b a=\"{}\">&amp;";
        String svg = new SvgChart(
                        text,
                        480,
                        260,
                        ChartAxis.linear(0, 3).label(text),
                        ChartAxis.rounded(0, 3).format(tick -> text))
                .heading(text + "\0")
                .line(text, Color.ACCENT, Stroke.SOLID, XS, XS)
                .dot(Color.ACCENT, 1, 1, text)
                .bar(Color.BAD, 0, 0, 1, text)
                .threshold(Color.WARN, 1, text)
                .document();
        Document parsed =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(svg)));
        assertThat(parsed.getElementsByTagName("b").getLength()).isZero();
        assertThat(parsed.getDocumentElement().getAttribute("aria-label")).isEqualTo(text);
        assertThat(parsed.getElementsByTagName("title").item(1).getTextContent())
                .isEqualTo(text);
    }

    @Test
    void aLineSkipsMissingValuesAndStaysInsideTheAxes() {
        SvgChart chart = new SvgChart("", 168, 132, ChartAxis.unlabelled(1, 3), ChartAxis.rounded(0, 10))
                .line("a", Color.ACCENT, Stroke.DASHED, XS, new double[] {-5, Double.NaN, 99});
        assertThat(chart.inline().toString())
                .contains("points='56.0,120.0 156.0,32.0'")
                .doesNotContain("<style");
        assertThat(chart.document()).contains("prefers-color-scheme: dark");
    }

    @Test
    void barsStack() {
        SvgChart chart = new SvgChart("", 168, 124, ChartAxis.unlabelled(0, 10), ChartAxis.rounded(0, 10))
                .bar(Color.WARN, 0, 0, 2, "")
                .bar(Color.GOOD, 0, 2, 5, "");
        assertThat(chart.inline().toString())
                .contains(
                        "class='warn' x='56.0' y='92.0' width='9.0' height='20.0'",
                        "class='good' x='56.0' y='62.0' width='9.0' height='30.0'");
    }

    @Test
    void axesPickRoundTicksOrALogarithmicScale() {
        assertThat(ChartAxis.rounded(-3, 42).ticks).containsExactly(-10, 0, 10, 20, 30, 40, 50);
        assertThat(ChartAxis.logarithmic(1, 100).position.applyAsDouble(10)).isEqualTo(0.5);
        assertThat(ChartAxis.logarithmic(8).position.applyAsDouble(8)).isEqualTo(0.5);
    }
}
