package org.bulkhead.analyser.sizing;

/** Predicts the output from scaled inputs. */
interface PerformanceModel {
    double predict(double[] inputs);
}
