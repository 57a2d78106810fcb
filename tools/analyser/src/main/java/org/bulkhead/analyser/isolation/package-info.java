/** Isolation's verbs: checking a policy with no controller. */
package org.bulkhead.analyser.isolation;
