package io.spsync.sandbox;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides, once per request, which keys the {@code fields} object has, then streams them for each item. */
final class FieldsWriter {
    private static final int LOOKUP_LIMIT = 12;
    private static final String ID_SUFFIX = "LookupId";

    private interface Field {
        void write(JsonGenerator out, Item item) throws IOException;
    }

    private final SpList list;
    private final Switches switches;
    private final boolean delta;
    private final boolean versions;
    private final Set<String> selected;
    private final ValueWriter values;
    private final List<Field> fields = new ArrayList<>();

    FieldsWriter(SpList list, List<String> asked, ItemEndpoint endpoint) {
        this.list = list;
        switches = list.switches;
        delta = endpoint == ItemEndpoint.DELTA;
        versions = endpoint == ItemEndpoint.VERSIONS;
        selected = delta && switches.is(Switch.DeltaSelect.IGNORED) ? Set.of() : Set.copyOf(asked);
        values = new ValueWriter(list);
        if (switches.is(Switch.UnknownSelect.REFUSED)) {
            refuseUnknownNames();
        }
        Set<String> dropped = endpoint == ItemEndpoint.SINGLE || versions ? Set.of() : pastLookupLimit();
        if (wanted("id") || selected.contains("ID")) {
            planText("id", item -> Integer.toString(item.id()));
        }
        list.columns().stream()
                .filter(column -> !dropped.contains(column.name()))
                .forEach(this::plan);
        BuiltIn.of(list).forEach(this::plan);
        if (!delta || switches.is(Switch.DeltaHiddenFields.SENT)) {
            BuiltIn.HIDDEN.stream()
                    .filter(name -> selected.contains(name) && !(list.isLibrary() && name.equals("FileLeafRef")))
                    .filter(name -> list.columns().stream().map(Column::name).noneMatch(name::equals))
                    .forEach(name -> planText(name, BuiltInValues.text(list, name)));
        }
    }

    void write(JsonGenerator out, Item item, String eTag) throws IOException {
        out.writeStartObject();
        out.writeStringField("@odata.etag", eTag);
        for (Field field : fields) {
            field.write(out, item);
        }
        out.writeEndObject();
    }

    private boolean wanted(String key) {
        return selected.isEmpty() || selected.contains(key);
    }

    private void refuseUnknownNames() {
        var known = new HashSet<>(BuiltIn.HIDDEN);
        known.addAll(List.of("id", "ParentVersionStringLookupId", "ParentLeafNameLookupId"));
        BuiltIn.of(list).forEach(column -> known.add(column.name()));
        list.columns().forEach(column -> known.add(column.name()));
        lookupLike().forEach(name -> known.add(name + ID_SUFFIX));
        Optional<String> unknown =
                selected.stream().filter(name -> !known.contains(name)).sorted().findFirst();
        if (unknown.isPresent()) {
            throw GraphError.invalid("Field '" + unknown.get() + "' is not recognized");
        }
    }

    private List<String> lookupLike() {
        return Stream.concat(
                        BuiltIn.of(list).stream().filter(BuiltIn::isLookupLike).map(BuiltIn::name),
                        list.columns().stream()
                                .filter(column -> column.type().isLookupLike())
                                .map(Column::name))
                .toList();
    }

    private Set<String> pastLookupLimit() {
        boolean byPosition = switches.is(Switch.LookupLimit.DROPPED_BY_POSITION);
        Set<String> past = lookupLike().stream()
                .filter(name -> byPosition || wanted(name) || wanted(name + ID_SUFFIX))
                .skip(LOOKUP_LIMIT)
                .collect(Collectors.toSet());
        if (!past.isEmpty() && switches.is(Switch.LookupLimit.ERROR)) {
            throw new GraphError(
                    500,
                    "generalException",
                    "The query cannot be completed because the number of lookup columns it contains exceeds the lookup column threshold.");
        }
        return past;
    }

    private void plan(Column column) {
        String name = column.name();
        ColumnType type = column.type();
        String key = name.startsWith("_x") && switches.is(Switch.EscapedNames.ODATA_PREFIX) ? "OData_" + name : name;
        if (name.equals(BuiltIn.MODERATION) && wanted(name) && list.publishing().requiresApproval()) {
            fields.add((out, item) ->
                    out.writeNumberField(key, list.publishing().stage(item).status()));
        } else if (type == ColumnType.LOOKUP || type == ColumnType.PERSON) {
            boolean idInstead = type == ColumnType.PERSON && switches.is(Switch.SelectedPerson.ID_ONLY);
            if (selected.contains(name) && !idInstead && sendsLookupText()) {
                planText(
                        key,
                        item -> column.valueOf(item)
                                .flatMap(value -> ValueWriter.lookupText(column, value))
                                .orElse(null));
            }
            if (wanted(name + ID_SUFFIX) || (idInstead && selected.contains(name))) {
                planValue(key + ID_SUFFIX, column);
            }
        } else if (wanted(name) && !isWithheld(type)) {
            planValue(key, column);
        }
    }

    private boolean isWithheld(ColumnType type) {
        if (type == ColumnType.YES_NO) {
            // A version's fields are chosen by a switch, and never by the caller's $select.
            return !selected.isEmpty() && !versions && switches.is(Switch.SelectedBooleans.OMITTED);
        }
        return delta && (type.isMultiple() || type == ColumnType.TERM) && switches.is(Switch.DeltaMultiValues.OMITTED);
    }

    private boolean sendsLookupText() {
        return !delta || switches.is(Switch.DeltaLookupText.SENT);
    }

    private void plan(BuiltIn column) {
        String name = column.name();
        if (column.isLookupLike() || name.startsWith("Parent")) {
            if (wanted(name + ID_SUFFIX) && !(delta && name.startsWith("Parent"))) {
                planText(name + ID_SUFFIX, BuiltInValues.text(list, name + ID_SUFFIX));
            }
            if (selected.contains(name) && sendsLookupText()) {
                planText(name, BuiltInValues.text(list, name));
            }
        } else if (name.equals("Attachments") && wanted(name)) {
            fields.add((out, item) -> out.writeBooleanField(name, false));
        } else if (wanted(name)) {
            planText(name, BuiltInValues.text(list, name));
        }
    }

    private void planText(String key, BuiltInValues.Reader reader) {
        fields.add((out, item) -> {
            String text = reader.read(item);
            if (text != null) {
                out.writeStringField(key, text);
            }
        });
    }

    private void planValue(String key, Column column) {
        boolean emptyArray = column.type().isMultiple() && switches.is(Switch.EmptyMultiValues.EMPTY_ARRAY);
        fields.add((out, item) -> {
            Optional<Value> value = column.valueOf(item);
            if (value.isPresent()) {
                out.writeFieldName(key);
                values.write(out, column, value.get());
            } else if (emptyArray) {
                out.writeArrayFieldStart(key);
                out.writeEndArray();
            }
        });
    }
}
