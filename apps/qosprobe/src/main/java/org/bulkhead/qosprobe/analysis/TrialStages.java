package org.bulkhead.qosprobe.analysis;

import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.plan.RunPlan;

/** The three stages of a trial, and the windows in which they are measured. Times are milliseconds since its start. */
public final class TrialStages {
    /** A rate over less time than this says more about single packets than about the scheduler. */
    static final int WINDOW_MILLIS = 1_000;

    /** How far a window slides, which is the resolution of a measured time. */
    static final int STEP_MILLIS = 250;

    private static final int LONGEST_SETTLING = 5_000;
    private static final int AROUND_MOVE = 5_000;

    private final double length;
    private final int step;
    /** When the switch confirmed each move. */
    private final double[] moves;

    public TrialStages(int stageSeconds, double firstMove, double secondMove) {
        length = 1000.0 * stageSeconds;
        step = stepMillis(stageSeconds);
        moves = new double[] {firstMove, secondMove};
        double late = Math.max(firstMove - length, secondMove - 2 * length);
        if (late > settling() / 2) {
            throw new TrialAbortedException(
                    ProbeFinding.DISTURBED, "A move between queues was confirmed %.0f ms late.", late);
        }
    }

    /** Keeps a series to 180 values, however long the stages are. */
    public static int stepMillis(int stageSeconds) {
        return STEP_MILLIS * (int) Math.ceil(stageSeconds / 15.0);
    }

    /** When a stage, from 1 to 3, has settled. */
    double steadyFrom(int stage) {
        return end(stage - 1) + settling();
    }

    double end(int stage) {
        return stage * length;
    }

    /** A rate over the settled part of a stage. */
    double steady(int stage, DoubleBinaryOperator rate) {
        return rate.applyAsDouble(steadyFrom(stage), end(stage));
    }

    /** A value for each step of the trial, from that step's two ends. */
    double[] series(DoubleBinaryOperator value) {
        return IntStream.range(0, (int) (end(RunPlan.STAGES) / step))
                .mapToDouble(i -> value.applyAsDouble((double) i * step, (i + 1.0) * step))
                .toArray();
    }

    /** The starts of the windows that fit between two times. */
    DoubleStream windows(double from, double to) {
        return DoubleStream.iterate(from, start -> start + WINDOW_MILLIS <= to, start -> start + STEP_MILLIS);
    }

    /** The seconds from a move, 1 or 2, to the first window in which something holds. NaN if the stage ends first. */
    double secondsUntil(int move, DoublePredicate holdsInWindow) {
        double moved = moves[move - 1];
        return (windows(moved, end(move + 1)).filter(holdsInWindow).findFirst().orElse(Double.NaN) - moved) / 1000;
    }

    /** Growth in the 10 s around a move, or in as much of them as is nearer to it than to the other. */
    double around(int move, SampledSeries total) {
        double half = Math.min(AROUND_MOVE, length / 2);
        return total.between(moves[move - 1] - half, moves[move - 1] + half);
    }

    private double settling() {
        return Math.min(LONGEST_SETTLING, length / 3);
    }
}
