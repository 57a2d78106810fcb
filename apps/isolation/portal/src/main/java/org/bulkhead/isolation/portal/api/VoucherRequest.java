package org.bulkhead.isolation.portal.api;

import io.swagger.annotations.ApiModelProperty;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.northbound.api.Bounds;

/** Asks for vouchers, each for one guest. */
public final class VoucherRequest {
    @Bounds(min = 1, max = 500)
    public int count = 1;

    @Bounds(min = 1, max = Grant.MAX_SECONDS)
    @ApiModelProperty("How long the guest has, from the voucher's first use")
    public int seconds = 8 * 3600;

    @Bounds(min = 1, max = Grant.MAX_SECONDS)
    @ApiModelProperty("How long the voucher waits for that")
    public int validSeconds = 30 * 86_400;

    @Bounds(min = 1, max = 10)
    public int devices = 2;

    public String note = "";
}
