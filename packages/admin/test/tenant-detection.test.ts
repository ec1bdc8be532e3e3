import { loadGuard } from '@sqlmoat/core/guard';
import { expect, test } from 'vitest';
import { findRelationships } from '../src/init/relationships.js';
import { chooseTenancy } from '../src/init/tenancy.js';

const guard = await loadGuard('postgres');

/** `orders(shop_id>shops code:text)` is a table with an `id`, a foreign key and a text column. */
function chosen(schema: string, options = {}) {
  const tables = [...schema.matchAll(/(\w+)\((.*?)\)/g)].map(([, name, body]) => {
    const parts = `id ${body}`
      .trim()
      .split(' ')
      .map((part) => /^(\w+)(?::(\w+))?(?:>(\w+))?$/.exec(part));
    return {
      schema: 'public',
      name,
      kind: 'table',
      primaryKey: ['id'],
      columns: parts.map(([, column, type = 'integer']) => ({ name: column, type, nullable: false })),
      foreignKeys: parts
        .filter((part) => part[3])
        .map((part) => ({
          columns: [part[1]],
          references: { schema: 'public', name: part[3] },
          referencedColumns: ['id'],
        })),
    };
  });
  const policy = guard.bind({ include: ['*'] }, { searchPath: [{ schema: 'public' }], tables });
  return chooseTenancy(policy.tables, findRelationships(policy.tables), options);
}

const HELPDESK = `accounts() users() account_users(account_id user_id) inboxes(account_id channel_id channel_type:text)
  contacts(account_id) conversations(account_id inbox_id contact_id) messages(account_id conversation_id inbox_id)
  contact_inboxes(contact_id inbox_id) inbox_members(user_id inbox_id) teams(account_id) team_members(team_id user_id)
  labels(account_id) taggings(contact_id contact_type:text) channel_sms(account_id:text) installation_configs()`;

test.each([
  ['a help desk with no foreign keys', HELPDESK, { column: 'account_id', table: 'accounts' }],
  [
    'second parties and choices, which refer to the tenant table too',
    `organizations() users(current_organization_id>organizations) invitations(inviting_organization_id>organizations)
     jobs(organization_id>organizations client_id>organizations) bills(organization_id>organizations) sites(organization_id>organizations)`,
    { column: 'organization_id', table: 'organizations' },
  ],
  [
    'a code host, where more tables name a project',
    `organizations() users() namespaces(organization_id>organizations parent_id>namespaces) projects(namespace_id>namespaces organization_id>organizations)
     issues(project_id>projects author_id>users) merge_requests(project_id>projects author_id>users) notes(project_id>projects author_id>users)
     pipelines(project_id>projects) builds(project_id>projects pipeline_id>pipelines) labels(project_id>projects) epics(group_id>namespaces)
     issue_links(issue_id>issues) keys(user_id>users) application_settings()`,
    { column: 'organization_id', table: 'organizations' },
  ],
  [
    'a scheduler in camelCase, with two names for one key',
    `Team(parentId>Team) users(organizationId>Team) Membership(teamId>Team userId>users) EventType(teamId>Team userId>users)
     Booking(userId>users eventTypeId>EventType) Attendee(bookingId>Booking) Webhook(teamId>Team userId>users) Workflow(teamId>Team userId>users)
     WorkflowStep(workflowId>Workflow) Schedule(userId>users) Credential(userId>users teamId>Team) App() Feature()`,
    { column: ['teamId', 'organizationId'], table: 'Team' },
  ],
  [
    'several spellings',
    `orgs() a(org_id) b(org_id) c(orgId) d(organisation_id) e(organization_id) f(org_name:text) g(org_uuid:uuid) plans()`,
    { column: ['org_id', 'orgId', 'organisation_id', 'organization_id'], table: 'orgs' },
  ],
  ['a warehouse with no table of tenants', 'a(TENANTID) b(TENANTID) c() d() e()', { column: 'TENANTID' }],
  [
    'a tenant by a name of its own',
    `kitchens() menus(kitchen_id>kitchens) dishes(kitchen_id>kitchens menu_id>menus) tickets(kitchen_id>kitchens) cooks(kitchen_id>kitchens)
     ticket_lines(ticket_id>tickets dish_id>dishes) allergens() units()`,
    { column: 'kitchen_id', table: 'kitchens' },
  ],
  [
    'accounts whose customers have organizations',
    `accounts() organizations(account_id) people(account_id organization_id) tickets(account_id organization_id) macros(account_id) comments(ticket_id)`,
    { column: 'account_id', table: 'accounts' },
  ],
  [
    'a music shop',
    `Artist() Album(ArtistId>Artist) Genre() MediaType() Track(AlbumId>Album GenreId>Genre MediaTypeId>MediaType) Playlist()
     PlaylistTrack(PlaylistId>Playlist TrackId>Track) Employee(ReportsTo>Employee) Customer(SupportRepId>Employee) Invoice(CustomerId>Customer)
     InvoiceLine(InvoiceId>Invoice TrackId>Track)`,
    undefined,
  ],
  [
    'a film rental with two stores',
    `actor() country() city(country_id) address(city_id) category() language() film(language_id) film_actor(film_id actor_id)
     film_category(film_id category_id) store(address_id) staff(store_id address_id) customer(store_id address_id) inventory(store_id film_id)
     rental(inventory_id customer_id staff_id) payment(rental_id customer_id staff_id)`,
    undefined,
  ],
  [
    'a forum, where most tables name a user',
    `users() categories(user_id) topics(user_id category_id) posts(user_id topic_id) post_actions(user_id post_id) topic_users(user_id topic_id)
     notifications(user_id topic_id) bookmarks(user_id) topic_tags(topic_id tag_id) tags() badges() user_badges(user_id badge_id) site_settings()`,
    undefined,
  ],
  [
    'facts around one dimension',
    `circuits() races(circuitId) drivers() constructors() seasons() results(raceId driverId constructorId) lapTimes(raceId driverId)
     pitStops(raceId driverId) qualifying(raceId driverId) driverStandings(raceId driverId) constructorResults(raceId constructorId)`,
    undefined,
  ],
])('%s', (_, schema, rule) => {
  expect(chosen(schema).tenancy?.rule).toEqual(rule);
});

test('only sound guesses tie a table to a tenant, and a column of another type is no tenant', () => {
  const { relationships, misfits } = chosen(HELPDESK).tenancy;
  expect(relationships.map(({ from }) => `${from.table.label}.${from.column}`)).toEqual([
    'contact_inboxes.contact_id',
    'contact_inboxes.inbox_id',
    'inbox_members.inbox_id',
    'team_members.team_id',
  ]);
  expect([...misfits.keys()].map(({ label }) => label)).toEqual(['channel_sms']);
});

test('where each user owns rows, that is proposed, and the owner can name it', () => {
  const schema =
    'profiles() lists(user_id>profiles) todos(user_id>profiles list_id>lists) tags(user_id>profiles) plans()';
  expect(chosen(schema)).toEqual({ doubt: expect.stringContaining('3 of 5 tables have user_id') });
  for (const options of [{ tenantColumns: ['USER_ID'] }, { tenantTable: 'Profiles' }]) {
    expect(chosen(schema, options).tenancy.rule).toEqual({ column: 'user_id', table: 'profiles' });
  }
  expect(chosen(schema, { tenantTable: 'plans' }).tenancy.rule).toEqual({ attribute: 'plan_id', table: 'plans' });
  expect(() => chosen(schema, { tenantColumns: ['tenant'] })).toThrow('No table has a column "tenant"');
  expect(() => chosen(schema, { tenantTable: 'tenants' })).toThrow('no table "tenants"');
});
