package org.bulkhead.fwoffload.learn;

/** Compares a new model with the one in use, on connections that neither was trained on. */
final class ModelComparison {
    private static final int MIN_LENGTH = 50;

    final ElephantModel candidate;
    final PredictionStats stats;

    /** By class, mice first: how many there were, and how many only the one or only the other got right. */
    private final int[] seen = new int[2];

    private final int[] won = new int[2];
    private final int[] lost = new int[2];

    ModelComparison(ElephantModel candidate) {
        this.candidate = candidate;
        stats = new PredictionStats(candidate.elephantBytes);
    }

    void add(TrainingExample example, boolean currentSaysElephant) {
        double score = candidate.score(example.connection, example.firstPacketBytes);
        stats.add(score, example.bytes);
        boolean elephant = example.bytes > candidate.elephantBytes;
        int kind = elephant ? 1 : 0;
        seen[kind]++;
        if (score > 0 != currentSaysElephant) {
            (currentSaysElephant == elephant ? lost : won)[kind]++;
        }
    }

    boolean isOver() {
        return seen[0] + seen[1] >= Math.max(MIN_LENGTH, candidate.examples / 4)
                && Math.min(seen[0], seen[1]) >= ElephantLearner.MIN_OF_A_CLASS;
    }

    /** Whether its accuracy, with the classes weighted equally, is ahead by more than the standard error. */
    boolean candidateIsBetter() {
        double lead = 0;
        double variance = 0;
        for (int kind = 0; kind < seen.length; kind++) {
            lead += (won[kind] - lost[kind]) / (double) seen[kind];
            variance += (won[kind] + lost[kind]) / Math.pow(seen[kind], 2);
        }
        return lead > Math.sqrt(variance);
    }
}
