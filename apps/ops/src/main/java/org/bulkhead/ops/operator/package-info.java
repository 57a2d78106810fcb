/** API tokens, and single sign-on for the console. */
package org.bulkhead.ops.operator;
