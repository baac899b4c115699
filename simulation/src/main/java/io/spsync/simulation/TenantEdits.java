package io.spsync.simulation;

import io.spsync.sandbox.FileTree;
import io.spsync.sandbox.Item;
import io.spsync.sandbox.ItemKind;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What people do in SharePoint. */
final class TenantEdits {
    private final World world;
    private final SeededRandom random;
    private final RandomValues generator;
    private final List<Consumer<TrackedList>> menu = new ArrayList<>();

    /** Each scenario leaves out some kinds of edit, so that the re-read that one causes does not hide a fault in another. */
    TenantEdits(World world) {
        this.world = world;
        this.random = world.random;
        this.generator = new RandomValues(world);
        ColumnEdits columns = new ColumnEdits(world);
        offer(1, 3, this::add);
        offer(1, 4, this::edit);
        offer(1, 3, this::delete);
        offer(1, 2, this::restore);
        offer(1, 4, unused -> rearrange());
        offer(6, 1, this::deleteUnreported);
        offer(20, 1, this::wipe);
        offer(3, 1, columns::add);
        offer(3, 2, columns::remove);
        offer(
                1,
                3,
                unused -> random.any(world.lists.stream().filter(tracked -> !tracked.missed.isEmpty()))
                        .ifPresent(columns::addAgain));
        offer(3, 4, columns::retype);
        offer(world.has(Theme.EXCLUSIONS) ? 2 : 3, 3, columns::editFormula);
        offer(4, 1, columns::recreate);
        // Spread over all lists, such edits seldom meet the same column twice.
        TrackedList busy = world.lists.get(random.between(0, 1));
        Stream.<Consumer<TrackedList>>of(
                        columns::add,
                        columns::remove,
                        columns::retype,
                        columns::retype,
                        columns::editFormula,
                        columns::recreate,
                        columns::addAgain)
                .forEach(edit -> offer(world.has(Theme.COLUMN_EDITS) ? 1 : 0, 3, unused -> edit.accept(busy)));
        offer(3, 2, this::changePerson);
        offer(8, 1, this::changeUserList);
        offer(4, 1, this::expireCursors);
        offer(world.has(Theme.EXCLUSIONS) ? 1 : 8, 3, columns::retitle);
        offer(world.has(Theme.EXCLUSIONS) ? 2 : 8, 2, this::retitle);
        offer(world.has(Theme.PERMISSIONS) ? 1 : 0, 4, this::changeReaders);
        offer(world.has(Theme.MOVES) ? 1 : 0, 2, this::moveSite);
    }

    void populate() {
        for (TrackedList tracked : world.lists) {
            for (int i = random.between(0, tracked.list.isLibrary() ? 8 : 5); i > 0; i--) {
                add(tracked);
            }
        }
        world.observe();
    }

    void makeOne() {
        world.tenant.atomically(() -> {
            random.pick(menu).accept(random.pick(world.lists));
            world.observe();
        });
    }

    private void offer(int oneIn, int weight, Consumer<TrackedList> edit) {
        if (random.oneIn(oneIn)) {
            menu.addAll(Collections.nCopies(weight, edit));
        }
    }

    private void add(TrackedList tracked) {
        SpList list = tracked.list;
        Values values = generator.values(tracked, TrackedColumn.AUTHOR, random.between(1, 2));
        int id;
        if (!list.isLibrary()) {
            id = list.add(values);
        } else if (random.oneIn(2)) {
            id = list.files().addFile(folder(list), name() + random.pick(List.of(".txt", ".docx")), 10, values);
        } else {
            id = random.oneIn(4)
                    ? list.files().addDocumentSet(folder(list), name(), values)
                    : list.files().addFolder(folder(list), name());
        }
        world.note(tracked, "add " + shown(list, id));
    }

    private void edit(TrackedList tracked) {
        SpList list = tracked.list;
        anyItem(list).ifPresent(item -> {
            if (item.kind() == ItemKind.FILE && random.oneIn(3)) {
                list.files().upload(item.id(), random.between(0, 999));
            } else {
                list.edit(item.id(), generator.values(tracked, TrackedColumn.EDITOR, 2));
            }
            world.note(tracked, "edit " + shown(list, item.id()));
        });
    }

    private void delete(TrackedList tracked) {
        anyItem(tracked.list).ifPresent(item -> {
            // Nothing tells of what was moved into a folder that came and went between two runs.
            tracked.awaitsReconcile |=
                    world.tenant.setting(Switch.FolderDeletes.class) == Switch.FolderDeletes.FOLDER_ONLY
                            && tracked.list.files().withDescendants(item).size() > 1
                            && !tracked.copiedFolders.contains(item.id());
            tracked.list.delete(item.id());
            world.note(tracked, "delete " + item.id());
        });
    }

    private void deleteUnreported(TrackedList tracked) {
        anyItem(tracked.list).ifPresent(item -> {
            tracked.list.files().withDescendants(item).forEach(gone -> tracked.unreported.add(gone.id()));
            tracked.awaitsReconcile = true;
            tracked.list.deleteUnreported(item.id());
            world.note(tracked, "delete, unreported, " + item.id());
        });
    }

    private void wipe(TrackedList tracked) {
        while (!tracked.list.items().isEmpty()) {
            deleteUnreported(tracked);
        }
    }

    private void restore(TrackedList tracked) {
        random.any(tracked.list.restorable().stream()).ifPresent(id -> {
            tracked.list.restore(id);
            for (Item back : tracked.list.files().withDescendants(tracked.list.item(id))) {
                tracked.restored.add(back.id());
                tracked.unreported.remove(back.id());
                tracked.copiedFolders.remove(back.id());
            }
            world.note(tracked, "restore " + id);
        });
    }

    private void rearrange() {
        random.any(world.lists.stream().filter(tracked -> tracked.list.isLibrary()))
                .ifPresent(tracked -> {
                    SpList list = tracked.list;
                    anyItem(list).ifPresent(item -> {
                        int target = folder(list);
                        // Few names, so that one comes back, or passes from one folder to another.
                        String name =
                                item.kind().isFolder() ? random.pick(List.of("A", "a", "B b", "Ø")) : name() + ".docx";
                        try {
                            if (random.oneIn(2)) {
                                list.files().rename(item.id(), name);
                            } else {
                                list.files().move(item.id(), target);
                                // What lies in a moved folder inherits other permissions, and nothing reports that.
                                tracked.awaitsReconcile |= world.has(Theme.PERMISSIONS)
                                        && item.kind().isFolder();
                            }
                            world.note(
                                    tracked,
                                    "move " + item.id() + " to " + list.files().path(list.item(item.id())));
                        } catch (IllegalArgumentException refused) {
                            world.note(tracked, "(" + refused.getMessage() + ")");
                        }
                    });
                });
    }

    private void retitle(TrackedList tracked) {
        tracked.list.rename(generator.title());
        world.note(tracked, "retitle the list as " + tracked.list.title());
    }

    private void changeReaders(TrackedList tracked) {
        anyItem(tracked.list).ifPresent(item -> {
            if (random.oneIn(4)) {
                tracked.readers.inherit(item.id());
            } else {
                tracked.readers.restrict(item.id(), random.some(world.people.subList(1, 5), 2));
            }
            world.note(tracked, "the readers of " + item.id() + " become " + tracked.readers.of(item.id()));
            // SharePoint reports no such change, but an edit of the item has its permissions read at once.
            if (!item.kind().isFolder() && random.oneIn(2)) {
                tracked.list.edit(item.id(), Values.of());
                world.note(tracked, "edit " + item.id());
            } else {
                tracked.awaitsReconcile = true;
            }
        });
    }

    private void moveSite(TrackedList tracked) {
        Site site = tracked.list.site();
        if (!site.isSubsite()) {
            site.moveTo("/sites/moved" + random.serial());
            world.note(tracked, "its site moves to " + site.url());
        }
    }

    private void changePerson(TrackedList unused) {
        Principal person = random.pick(world.people.subList(0, world.people.size() - 1));
        String before = person.toString();
        int serial = random.serial();
        if (!person.isPerson() || random.oneIn(3)) {
            person.rename("Name " + serial);
        } else if (random.oneIn(3)) {
            person.changeEmail(random.oneIn(3) ? null : "mail" + serial + "@contoso.com");
        } else {
            person.changeLogin("login" + serial + "@contoso.com");
        }
        world.note(before + " becomes " + person + " " + person.email());
    }

    private void changeUserList(TrackedList tracked) {
        Principal person = random.pick(world.people.subList(1, 4));
        boolean listed = tracked.list.site().people().contains(person);
        if (listed) {
            tracked.list.site().dropFromUserList(person);
        } else {
            tracked.list.site().restoreToUserList(person);
        }
        world.note(tracked, person + (listed ? " leaves" : " may rejoin") + " the user list");
    }

    private void expireCursors(TrackedList tracked) {
        tracked.list.expireCursors();
        world.note(tracked, "cursors expire");
    }

    private Optional<Item> anyItem(SpList list) {
        return random.any(list.items().stream());
    }

    private int folder(SpList list) {
        return random.any(list.items().stream().filter(item -> item.kind().isFolder()))
                .filter(item -> !random.oneIn(4))
                .map(Item::id)
                .orElse(FileTree.TOP);
    }

    private String name() {
        return "n" + random.serial();
    }

    private static String shown(SpList list, int id) {
        Item item = list.item(id);
        return id + (list.isLibrary() ? " " + list.files().path(item) : "") + " by "
                + item.modified().by().name() + " " + item.values().keySet();
    }
}
