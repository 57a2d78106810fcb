package org.bulkhead.fwoffload.learn;

/** Weighs examples so that the elephants together count for as much as the mice. The mean weight is 1. */
final class ClassWeights {
    final double elephant;
    final double mouse;

    ClassWeights(int elephants, int mice) {
        elephant = (elephants + mice) / (2.0 * elephants);
        mouse = (elephants + mice) / (2.0 * mice);
    }

    /** What one example of the rarer class weighs. */
    double rarer() {
        return Math.max(elephant, mouse);
    }

    /** The weight of those that are misjudged if all these get the same answer. */
    double error(int elephants, int mice) {
        return Math.min(elephants * elephant, mice * mouse);
    }

    /** The logarithm of the odds of an elephant among these, drawn towards even where they are few. */
    double score(int elephants, int mice) {
        return Math.log((elephants * elephant + 1) / (mice * mouse + 1));
    }
}
