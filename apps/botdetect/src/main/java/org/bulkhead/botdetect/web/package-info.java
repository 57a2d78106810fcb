/** botdetect's REST API. */
package org.bulkhead.botdetect.web;
