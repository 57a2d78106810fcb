package org.bulkhead.fwoffload.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;

/** A decision tree that asks whether a first packet has a term. Its leaves hold scores. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
final class Tree {
    private final int term;
    private final Tree with;
    private final Tree without;
    private final double score;

    static Tree leaf(double score) {
        return new Tree(-1, null, null, score);
    }

    static Tree split(int term, Tree with, Tree without) {
        return new Tree(term, with, without, 0);
    }

    static Tree read(Input in, int terms) {
        return in.field("term").isPresent()
                ? split(
                        in.field("term").integer(0, terms - 1),
                        read(in.field("with"), terms),
                        read(in.field("without"), terms))
                : leaf(Model.readScore(in.field("score")));
    }

    double score(int[] terms) {
        Tree node = this;
        while (node.with != null) {
            node = Group.has(terms, node.term) ? node.with : node.without;
        }
        return node.score;
    }

    int leaves() {
        return with == null ? 1 : with.leaves() + without.leaves();
    }

    JsonNode toJson() {
        if (with == null) {
            return Json.object().put("score", score);
        }
        ObjectNode json = Json.object().put("term", term);
        json.set("with", with.toJson());
        return json.set("without", without.toJson());
    }
}
