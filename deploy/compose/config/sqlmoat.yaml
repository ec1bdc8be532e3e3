version: 1
sources:
  shop:
    url: ${SHOP_URL}
    # Replace this with your own policy. `sqlmoat init` drafts one.
    tables:
      orders: { filter: "tenant_id = :tenant_id" }
principals:
  acme: { attributes: { tenant_id: 7 } }
service:
  # Add the name that other machines use.
  allowed_hosts: [localhost]
  trusted_proxies: [172.30.87.2]
