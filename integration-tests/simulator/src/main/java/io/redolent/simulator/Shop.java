package io.redolent.simulator;

import io.redolent.simulator.value.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A small shop for demonstrations: customers sign up, order, pay or cancel. Its tables belong to SHOP. */
public final class Shop {
    private static final List<String> NAMES =
            List.of("Ada Okafor", "Björn Lind", "Chen Wei", "Dara O'Neill", "Emília Souza", "Farid Haddad");
    private static final List<String> PRODUCTS = List.of("Notebook", "Fountain pen", "Desk lamp", "Tea, 250 g");

    private final Database database;
    private final SplittableRandom random;
    private final Session session;
    private final Table customers;
    private final Table orders;
    private final List<Row> unpaid = new ArrayList<>();
    private int customerCount;
    private int orderCount;
    private boolean takesNotes;

    /** Creates the tables CUSTOMERS and ORDERS, so make it before the first transaction. */
    public Shop(Database database) {
        this.database = database;
        this.random = database.random.split();
        this.session = database.session("SHOP", "checkout");
        this.customers = database.table("CUSTOMERS")
                .owner("SHOP")
                .primaryKey("ID", Type.number(9, 0))
                .notNull("NAME", Type.varchar2(60))
                .column("ORDER_COUNT", Type.number(9, 0))
                .create();
        this.orders = database.table("ORDERS")
                .owner("SHOP")
                .primaryKey("ID", Type.number(9, 0))
                .notNull("CUSTOMER_ID", Type.number(9, 0))
                .notNull("PRODUCT", Type.varchar2(40))
                .notNull("TOTAL", Type.number(10, 2))
                .notNull("STATUS", Type.varchar2(10))
                .column("PLACED_AT", Type.timestamp(6))
                .create();
    }

    public Table orders() {
        return orders;
    }

    /** Adds the column GIFT_NOTE to ORDERS, which later orders fill. */
    public void addGiftNotes() {
        database.ddl().columns(orders).add("GIFT_NOTE", Type.varchar2(80));
        takesNotes = true;
    }

    /** Runs one transaction, a second after the last, and says what it did. */
    public String next() {
        database.advanceTime(Duration.ofSeconds(1));
        Transaction transaction = session.begin();
        int choice = random.nextInt(10);
        if (choice == 9 && !unpaid.isEmpty()) {
            transaction.update(unpaid.get(0), "STATUS", "PAID");
            transaction.rollback();
            return "a payment fails and is rolled back";
        }
        String story = customerCount == 0 || choice < 2
                ? signUp(transaction)
                : unpaid.isEmpty() || choice < 6 ? order(transaction) : settle(transaction, choice < 8);
        transaction.commit();
        return story;
    }

    private String signUp(Transaction transaction) {
        String name = NAMES.get(customerCount % NAMES.size());
        transaction.insert(customers, ++customerCount, name, 0);
        return name + " signs up";
    }

    private String order(Transaction transaction) {
        Row customer = customers.row(random.nextInt(customerCount) + 1);
        String product = PRODUCTS.get(random.nextInt(PRODUCTS.size()));
        BigDecimal total = BigDecimal.valueOf(random.nextInt(199, 9999), 2);
        LocalDateTime now =
                LocalDateTime.ofInstant(database.now(), ZoneOffset.UTC).withNano(0);
        List<@Nullable Object> values =
                new ArrayList<>(Arrays.asList(++orderCount, customer.get("ID"), product, total, "NEW", now));
        if (takesNotes) {
            values.add("With love, " + customer.get("NAME"));
        }
        unpaid.add(transaction.insert(orders, values.toArray()));
        int count = Integer.parseInt(Objects.requireNonNull(customer.get("ORDER_COUNT")));
        transaction.update(customer, "ORDER_COUNT", count + 1);
        return customer.get("NAME") + " places order " + orderCount;
    }

    private String settle(Transaction transaction, boolean pays) {
        Row order = unpaid.remove(0);
        String story = "order " + order.get("ID") + (pays ? " is paid" : " is cancelled");
        if (pays) {
            transaction.update(order, "STATUS", "PAID");
        } else {
            transaction.delete(order);
        }
        return story;
    }
}
