package org.bulkhead.sizing.model;

/** Predicts the output from the inputs. */
public interface PerformanceModel {
    double predict(double[] inputs);
}
