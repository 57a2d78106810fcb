package org.bulkhead.fwoffload.learn;

import com.fasterxml.jackson.annotation.JsonInclude;

/** A decision tree that asks whether a first packet has a term. A leaf has only a score, and a split has the rest. */
@JsonInclude(JsonInclude.Include.NON_NULL)
final class DecisionTree {
    Integer term;
    DecisionTree with;
    DecisionTree without;
    Double score;

    static DecisionTree leaf(double score) {
        DecisionTree leaf = new DecisionTree();
        leaf.score = score;
        return leaf;
    }

    static DecisionTree split(int term, DecisionTree with, DecisionTree without) {
        DecisionTree split = new DecisionTree();
        split.term = term;
        split.with = with;
        split.without = without;
        return split;
    }

    double score(int[] terms) {
        DecisionTree node = this;
        while (node.term != null) {
            node = ExampleGroup.has(terms, node.term) ? node.with : node.without;
        }
        return node.score;
    }

    int leaves() {
        return term == null ? 1 : with.leaves() + without.leaves();
    }

    /** For a tree that was read from storage. */
    boolean isValid(int terms) {
        return term == null
                ? score != null && Double.isFinite(score)
                : term < terms && with != null && without != null && with.isValid(terms) && without.isValid(terms);
    }
}
