package io.spsync.engine.state;

import static java.util.Objects.requireNonNullElse;

import java.util.List;

/** The JSON of what is held. The rules of {@link StateFormat} hold for each string here. */
public final class HoldFormat {
    private static final Codec<List<Holding.Named>> NAMED = Codec.<Holding.Named>object(
                    () -> new Holding.Named("", "", ""),
                    (k, each) -> new Holding.Named(
                            k.of("id", each.id()), k.of("name", each.name()), k.of("title", each.title())))
            .list();

    private static final Codec<Holding> HOLDING = Codec.object(
            () -> Holding.NOTHING,
            (k, held) -> new Holding(
                    k.of("columns", held.columns(), NAMED),
                    k.of("emptied", held.emptied()),
                    k.of("textless", held.textless())));

    public static final Codec<HeldLists> LISTS = Codec.object(
            HeldLists::none,
            (k, site) -> new HeldLists(
                    k.of("siteId", site.siteId()),
                    k.of("siteUrl", site.siteUrl()),
                    k.of("origin", site.origin()),
                    k.of("lists", site.lists(), NAMED),
                    EventFormat.pending(k, site.events())));

    private HoldFormat() {}

    /** It is not written while nothing is held. */
    static Holding holding(Codec.Keys k, Holding held) {
        return requireNonNullElse(
                k.optional("holding", held.equals(Holding.NOTHING) ? null : held, HOLDING), Holding.NOTHING);
    }
}
